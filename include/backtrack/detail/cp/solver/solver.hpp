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

/// All that propagates may throw `search_halted`, after which the solver can only be destroyed. The
/// constructor and `step` may also throw `no_room`.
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

  /// Starts a query. An assumption about a wide variable must be a bound. Those that it starts with
  /// cost nothing if the last query has started with them too.
  BACKTRACK_CP_COMPILED void ask(std::vector<fact> assumptions,
                                 std::uint64_t most_effort = UINT64_MAX);
  /// Starts one that makes no guess. If it ends `undecided`, the domains are what propagation
  /// leaves.
  BACKTRACK_CP_COMPILED void propagate_under(std::vector<fact> assumptions);

  // These go back to the root.

  /// The next step that settles then gives `at_root`.
  void restart() {
    engine_.return_to(0);
    has_shown_root_ = false;
  }
  /// One of these facts must hold from now on.
  BACKTRACK_CP_COMPILED void require(std::span<const fact> clause);
  void require(const fact& said) { require({&said, 1}); }
  /// The same for a clause that another solver of the model has learned, so it may be deleted
  /// again.
  BACKTRACK_CP_COMPILED void adopt(std::span<const fact> clause);
  /// The row, which must be moderate, holds from now on.
  BACKTRACK_CP_COMPILED void require(linear_row row);
  /// The propagator that `make` returns holds from now on. It belongs to this solver alone, so it
  /// may keep state of its own: in `mutable` members, or in cells, which backtracking restores.
  BACKTRACK_CP_COMPILED void add_propagator(const std::function<propagator_ptr(store&)>& make);
  /// It is wide, and may stay open in a solution.
  BACKTRACK_CP_COMPILED variable_id add_variable(integer min, integer max);

  /// Right after `at_root`. All that is required or learned from now on is forgotten again by
  /// `leave_subproblem`. Until then it counts as the root, so no clause has to mention it. A
  /// subproblem takes no propagator or variable.
  BACKTRACK_CP_COMPILED void enter_subproblem();
  BACKTRACK_CP_COMPILED void leave_subproblem();
  bool is_in_subproblem() const { return engine_.is_in_subproblem(); }

  /// It throws `no_room` sooner than take these last bytes of the limit.
  void leave_memory(std::size_t bytes) { reduction_.reserve = bytes; }

  /// Does a bounded amount of work on the query.
  BACKTRACK_CP_COMPILED event step();

  /// After `satisfiable`, all the user's variables are fixed, and so is the objective.
  const store& domains() const { return engine_.domains(); }
  /// After `unsatisfiable`: some of the assumptions, as they were given, that can't hold together.
  /// The latest is last. If it is empty, no query has a solution.
  const std::vector<fact>& core() const { return core_; }
  /// After `learned`: that clause, if it has no more facts than this.
  std::optional<std::vector<fact>> last_clause(std::size_t longest) const {
    return engine_.last_clause(longest);
  }

  /// What holds in all queries.
  root_domains root() const { return engine_.root(); }
  const compiled_model& model() const { return *model_->compiled; }
  /// Of the facts that have lately been in most conflicts, or 0.
  variable_id most_blamed() {
    return engine_.busy().empty() ? 0 : engine_.literals().fact_of(2 * engine_.busy().busiest()).id;
  }
  decision_heuristic& heuristic() { return heuristic_; }
  restart_schedule& schedule() { return schedule_; }

  // Over all queries.
  std::uint64_t effort() const { return engine_.effort(); }
  std::uint64_t conflicts() const { return conflicts_; }
  std::uint64_t restarts() const { return schedule_.restarts(); }
  /// Whether its clauses blame most of the decisions, so that it gains little on a depth-first
  /// search.
  bool learns_little() const { return conflicts_ >= 30 && 2 * glue_ >= levels_; }

 private:
  BACKTRACK_CP_COMPILED event learn();
  BACKTRACK_CP_COMPILED event decide();

  std::shared_ptr<const clause_model> model_;
  propagators added_;
  std::size_t in_network_ = 0;  ///< how many of those
  learning_engine engine_;
  decision_heuristic heuristic_;
  restart_schedule schedule_;
  clause_reduction reduction_;

  // Of the query.
  std::vector<fact> assumptions_;
  std::vector<std::size_t> assumed_;  ///< by level: how many of them hold there
  std::uint64_t last_effort_ = UINT64_MAX;
  std::vector<fact> core_;
  bool may_guess_ = true;
  bool has_shown_root_ = false;  ///< since its last guess
  bool is_astray_ = false;
  bool is_new_subproblem_ = false;

  std::uint64_t steps_ = 0;
  std::uint64_t conflicts_ = 0;
  std::uint64_t levels_ = 0;  ///< the sum of the depths of the conflicts
  std::uint64_t glue_ = 0;    ///< the sum of the numbers of levels in their clauses
};

}  // namespace backtrack::cp::detail
