// sum == 0 or sum <= 0 as a machine. Its state is how far the sum has risen above its least.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include "backtrack/detail/cp/kernel/state_machine.hpp"

namespace backtrack::cp::detail {

class sum_machine final : public state_machine {
 public:
  /// No number of it may be larger.
  static constexpr integer most = integer{1} << 40;

  struct term {
    integer coefficient;
    integer best_value;   ///< that keeps the sum least
    integer width_after;  ///< by which the later terms can raise it
  };

  /// The sum may rise by `room`, which is not negative.
  sum_machine(std::vector<term> terms, integer room, bool is_equation)
      : terms_{std::move(terms)}, room_{room}, is_equation_{is_equation} {
    state_bytes = bytes_for(static_cast<word>(room));
    own_bytes = terms_.size() * sizeof(term);
  }

  bool advance(std::uint8_t* state, std::size_t place, integer value) const override {
    const auto [coefficient, best_value, width_after] = terms_[place];
    const integer risen = static_cast<integer>(load(state)) + coefficient * (value - best_value);
    if (risen > room_ || (is_equation_ && risen < room_ - width_after)) return false;
    save(state,
         place + 1 == terms_.size() ? 0 : static_cast<word>(std::max(risen, room_ - width_after)));
    return true;
  }

 private:
  std::vector<term> terms_;
  integer room_;
  bool is_equation_;
};

}  // namespace backtrack::cp::detail
