// Holds each explanation of a search with learning against its constraint, and each clause against
// all solutions.
#pragma once

#include <algorithm>
#include <backtrack/detail/cp/searches/solution_search.hpp>
#include <boost/core/demangle.hpp>
#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <span>
#include <stdexcept>
#include <string>
#include <typeinfo>
#include <utility>
#include <vector>

#include "support/random_formulas.hpp"

namespace testing {

using backtrack::detail::shared_limits;
using cp::detail::fact;
using cp::detail::store;

/// What the checks have seen, over many models.
struct coverage {
  std::map<std::string, int> explanations;  ///< by the type of propagator
  int clauses = 0;
};

/// Goes through all solutions of a model by learning, and checks what that believes. It throws
/// std::logic_error.
class audit {
 public:
  audit(const cp::model& m, coverage& seen)
      : model_{cp::detail::compile_for_learning(with_no_clues(m), false, limits_)}, seen_{seen} {}

  std::size_t count_solutions(std::uint64_t seed) {
    const cp::detail::learning_probe probe{
        [this](const cp::detail::propagator& asked, std::span<const fact> facts) {
          check_explanation(asked, facts);
        },
        [this](std::span<const fact> clause) {
          clauses_.emplace_back(solutions_.size(), std::vector(clause.begin(), clause.end()));
        },
        1 + seed % 7};
    cp::detail::learning_solver solver{*model_, seed, limits_, &probe};
    root_ = &solver;
    using event = cp::detail::learning_solver::event;
    for (event last{}; (last = solver.step()) != event::exhausted;) {
      if (last != event::solution) continue;
      std::vector<fact> differences;
      numbers& values = solutions_.emplace_back();
      for (cp::detail::variable_id id = 0; id < solver.domains().variables(); ++id) {
        expect(solver.domains()[id].is_fixed(), "a solution leaves a variable open");
        values.push_back(solver.domains()[id].min);
        if (id <= model_->compiled->written.variables.size())
          differences.push_back({cp::detail::relation::not_equal, id, values.back()});
      }
      solver.require(differences);
    }
    for (const auto& [found_before, clause] : clauses_) {
      for (const numbers& values : std::span{solutions_}.subspan(found_before))
        expect(std::ranges::any_of(clause,
                                   [&](const fact& each) { return each.allows(values[each.id]); }),
               "a learned clause rules out a solution");
    }
    seen_.clauses += static_cast<int>(clauses_.size());
    return solutions_.size();
  }

 private:
  static void expect(bool is_right, const std::string& otherwise) {
    if (!is_right) throw std::logic_error{otherwise};
  }

  static cp::detail::specification with_no_clues(cp::model m) {
    m.branch_on({});
    return m.backtrack_specification();
  }

  /// Given the facts and the root, the propagator must fail on all values of its variables.
  void check_explanation(const cp::detail::propagator& asked, std::span<const fact> facts) {
    std::map<cp::detail::variable_id, numbers> choices;
    double combinations = 1;
    for (const cp::detail::subscription& each : asked.subscriptions) {
      const auto [own, is_new] = choices.try_emplace(each.id);
      const cp::detail::root_domains root = root_->root();
      if (!is_new) continue;
      if (root[each.id].max - root[each.id].min > 3000) return;
      for (std::int64_t value = root[each.id].min; value <= root[each.id].max; ++value) {
        const auto allows = [&](const fact& said) {
          return said.id != each.id || said.allows(value);
        };
        if (root.contains(each.id, value) && std::ranges::all_of(facts, allows))
          own->second.push_back(value);
      }
      combinations *= static_cast<double>(own->second.size());
    }
    if (combinations > 3000) return;
    store s = model_->compiled->start;
    s.watch(model_->net.watchers(false));
    const std::string type = boost::core::demangle(typeid(asked).name());
    expect(!has_solution(asked, s, choices.begin(), choices.end()),
           "a false explanation by " + type);
    ++seen_.explanations[type];
  }

  using choice = std::map<cp::detail::variable_id, numbers>::const_iterator;

  static bool has_solution(const cp::detail::propagator& asked, store& s, choice next, choice end) {
    if (next == end) return asked.propagate(s);
    return std::ranges::any_of(next->second, [&](std::int64_t value) {
      const store::mark start = s.begin_move();
      const bool found =
          s.keep_between(next->first, value, value) && has_solution(asked, s, std::next(next), end);
      s.undo(start);
      return found;
    });
  }

  shared_limits limits_;
  std::shared_ptr<const cp::detail::clause_model> model_;
  coverage& seen_;
  const cp::detail::learning_solver* root_ = nullptr;
  std::vector<numbers> solutions_;
  std::vector<std::pair<std::size_t, std::vector<fact>>> clauses_;
};

}  // namespace testing
