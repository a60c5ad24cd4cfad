// A solver keeps a model and the clauses that it has learned, and answers many *queries*: is there
// a solution under these assumptions, and if not, which of them are to blame? The searches are
// built on that. Its course depends only on the model, the calls, the seed and the memory limit.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "backtrack/detail/cp/solver/clause_reduction.hpp"
#include "backtrack/detail/cp/solver/decision_heuristic.hpp"
#include "backtrack/detail/cp/solver/restart_schedule.hpp"

namespace backtrack::cp::detail {

/// All that propagates may throw `search_halted`, after which the solver can only be destroyed.
class solver {
 public:
  enum class event {
    decided,
    learned,
    at_root,  ///< it has made no guess, so it costs nothing to `require` or to `ask` now
    // These end a query.
    satisfiable,
    unsatisfiable,
    undecided  ///< its effort is spent
  };

  /// The `standing` assumptions are those of all its queries, such as a model's clues. It keeps
  /// them at its root, so they are in no clause and in no core. Its first query has no others.
  BACKTRACK_CP_COMPILED solver(std::shared_ptr<const clause_model> model,
                               std::span<const fact> standing, std::uint64_t seed,
                               shared_limits& limits, learning_probe* probe = nullptr);
  BACKTRACK_CP_COMPILED ~solver();

  // These three go back to the root.

  /// Starts a query. An assumption about a wide variable must be a bound.
  BACKTRACK_CP_COMPILED void ask(std::vector<fact> assumptions,
                                 std::uint64_t most_effort = UINT64_MAX);
  /// One of these facts must hold from now on. They may come from another solver of the model.
  BACKTRACK_CP_COMPILED void require(std::span<const fact> clause);
  /// The propagator that `make` returns holds from now on. It belongs to this solver alone, so it
  /// may keep state of its own: in `mutable` members, or in cells, which backtracking restores.
  BACKTRACK_CP_COMPILED void add_propagator(const std::function<propagator_ptr(store&)>& make);

  /// Does a bounded amount of work on the query.
  BACKTRACK_CP_COMPILED event step();

  /// After `satisfiable`, all its variables are fixed.
  const store& domains() { return engine_.domains(); }
  /// After `unsatisfiable`: some assumptions that can't hold together. If it is empty, no query has
  /// a solution.
  const std::vector<fact>& core() const { return core_; }
  /// After `learned`: that clause, if it has no more facts than this.
  std::optional<std::vector<fact>> last_clause(std::size_t longest) const {
    return engine_.last_clause(longest);
  }

  /// What holds in all queries.
  root_domains root() const { return engine_.root(); }
  const compiled_model& model() const { return *model_->compiled; }
  decision_heuristic& heuristic() { return heuristic_; }

  // Over all queries.
  std::uint64_t effort() const { return engine_.effort(); }
  std::uint64_t conflicts() const { return conflicts_; }
  std::uint64_t restarts() const { return schedule_.restarts(); }
  /// Whether its clauses blame most of the decisions, so that it gains little on a depth-first
  /// search.
  bool learns_little() const { return conflicts_ >= 30 && 2 * glue_ >= levels_; }

 private:
  BACKTRACK_CP_COMPILED event decide();

  std::shared_ptr<const clause_model> model_;
  propagators added_;
  learning_engine engine_;
  decision_heuristic heuristic_;
  restart_schedule schedule_;
  clause_reduction reduction_;

  // Of the query.
  std::vector<fact> assumptions_;
  std::vector<std::size_t> assumed_;  ///< by level: how many of them hold there
  std::uint64_t last_effort_ = UINT64_MAX;
  std::vector<fact> core_;
  bool has_shown_root_ = false;  ///< since its last guess

  std::uint64_t steps_ = 0;
  std::uint64_t conflicts_ = 0;
  std::uint64_t levels_ = 0;  ///< the sum of the depths of the conflicts
  std::uint64_t glue_ = 0;    ///< the sum of the numbers of levels in their clauses
};

}  // namespace backtrack::cp::detail
