// all_different as a machine. Its state has a bit for each value that is taken, as long as a later
// item might want that.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "backtrack/detail/cp/kernel/state_machine.hpp"
#include "backtrack/detail/cp/kernel/view.hpp"

namespace backtrack::cp::detail {

class taken_values final : public state_machine {
 public:
  /// The items are moderate, and their values lie within 64 of `from`. The root has taken the
  /// values of those that are fixed from the others, which have a variable each.
  taken_values(const store& root, const views& items, std::span<const variable_id> order,
               integer from)
      : places_(order.size()) {
    word wanted = 0;
    for (std::size_t i = order.size(); i-- > 0;) {
      const view x = *std::ranges::find(items, order[i], &view::id) + -from;
      places_[i] = {x, wanted};
      wanted |= x.values(root, 0);
    }
    state_bytes = bytes_for(wanted);
    own_bytes = heap_bytes_of(places_);
  }

  bool advance(std::uint8_t* state, std::size_t place, integer value) const override {
    const word taken = load(state);
    const word own = word{1} << places_[place].bit.of(value);
    if ((taken & own) != 0) return false;
    save(state, (taken | own) & places_[place].wanted_later);
    return true;
  }

 private:
  struct item {
    view bit;
    word wanted_later = 0;
  };

  std::vector<item> places_;
};

}  // namespace backtrack::cp::detail
