// What all the nodes of one plain tree share.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <utility>
#include <vector>
#include "backtrack/detail/cp/compiler/compiled_model.hpp"
#include "backtrack/detail/cp/constraints/clue.hpp"
#include "backtrack/detail/cp/plain_tree/brancher.hpp"

namespace backtrack::cp::detail {

/// A compiled model, perhaps with clues among its propagators.
class plain_model {
  std::vector<clue> clues_;

 public:
  /// `s` is a copy of the compiled model's store, and is made ready for the search.
  plain_model(std::shared_ptr<const compiled_model> core, std::span<const stated_requirement> given,
              store& s)
      : compiled{std::move(core)},
        branching{compiled->written, s},
        net{s, with_clues(given, s)},
        order_matters{net.order_matters(s)} {}

  const std::shared_ptr<const compiled_model> compiled;
  const brancher branching;
  const network net;
  const bool order_matters;

 private:
  std::vector<const propagator*> with_clues(std::span<const stated_requirement> given,
                                            const store& s) {
    condition_set seen;
    clues_.reserve(given.size());
    for (const stated_requirement& each : given) {
      const signed_condition said = signed_condition{each.condition.get()}.without_negations();
      if (!compiled->required_facts.contains(said) && seen.insert(said).second)
        clues_.emplace_back(s, *said.as_fact()).requirement =
            static_cast<std::uint32_t>(compiled->written.first_clue) +
            static_cast<std::uint32_t>(&each - given.data());
    }
    std::vector<const propagator*> all;
    all.reserve(compiled->all.size() + clues_.size());
    const std::span<const propagator_ptr> core{compiled->all};
    add_pointers(all, core.first(compiled->place_of_clues));
    for (const clue& each : clues_) all.push_back(&each);
    add_pointers(all, core.subspan(compiled->place_of_clues));
    return all;
  }
};

}  // namespace backtrack::cp::detail
