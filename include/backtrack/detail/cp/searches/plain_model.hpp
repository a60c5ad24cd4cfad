// What all the nodes of one plain tree share.
#pragma once

#include <memory>
#include <memory_resource>
#include <span>
#include <unordered_set>
#include <utility>
#include <vector>
#include "backtrack/detail/cp/compiler/compiled_model.hpp"
#include "backtrack/detail/cp/constraints/clue.hpp"
#include "backtrack/detail/cp/searches/brancher.hpp"

namespace backtrack::cp::detail {

/// A compiled model with its clues.
class plain_model {
 public:
  /// `s` is a copy of the compiled model's store, and is made ready for the search.
  plain_model(const specification& said, std::shared_ptr<const compiled_model> core, store& s)
      : written{std::make_shared<const specification>(said)},
        compiled{std::move(core)},
        branching{said, s},
        net{s, with_clues(s)} {}

 private:
  std::vector<clue> clues_;

 public:
  const std::shared_ptr<const specification> written;  ///< solutions keep this alone
  const std::shared_ptr<const compiled_model> compiled;
  const brancher branching;
  const network net;

 private:
  std::vector<const propagator*> with_clues(const store& s) {
    const auto given = std::span{written->requirements}.subspan(written->first_clue);
    std::pmr::monotonic_buffer_resource memory;
    std::pmr::unordered_set<signed_condition, signed_condition_hash> seen{given.size(), &memory};
    clues_.reserve(given.size());
    for (const stated_requirement& each : given) {
      const signed_condition said = signed_condition{each.condition.get()}.without_negations();
      if (!compiled->required_facts.contains(said) && seen.insert(said).second)
        clues_.emplace_back(s, *said.as_fact());
    }
    std::vector<const propagator*> all;
    all.reserve(compiled->all.size() + clues_.size());
    const std::span<const propagator_ptr> core{compiled->all};
    for (const propagator_ptr& each : core.first(compiled->place_of_clues))
      all.push_back(each.get());
    for (const clue& each : clues_) all.push_back(&each);
    for (const propagator_ptr& each : core.subspan(compiled->place_of_clues))
      all.push_back(each.get());
    return all;
  }
};

}  // namespace backtrack::cp::detail
