// Variables and requirements, as a problem that every question takes.
#pragma once

#include <chrono>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <ranges>
#include <string>
#include <thread>
#include <utility>
#include <vector>

#include "backtrack/cp/assignment.hpp"
#include "backtrack/detail/search/library_problem.hpp"

namespace backtrack::cp {
namespace detail {

/// A parameter that takes any integer, provided that an `int` can hold it.
struct int_argument {
  template <whole_number Integer>
  int_argument(Integer given) : value{static_cast<int>(given)} {
    if (int128{value} != static_cast<int128>(given))
      refuse("the range of a variable, and a number of variables, must fit an int");
  }

  template <std::floating_point Real>
  int_argument(Real) = delete;  // constraints take only whole numbers

  int value;
};

}  // namespace detail

/// Each assignment to its variables that meets its requirements is a solution, once. A member that
/// refuses its argument throws std::invalid_argument, and changes nothing.
class model {
  using shared_limits = backtrack::detail::shared_limits;

 public:
  /// A new variable, which takes a value from `least` to `most`.
  cp::variable variable(detail::int_argument least, detail::int_argument most) {
    if (least.value > most.value)
      detail::refuse("a variable from " + std::to_string(least.value) + " to " +
                     std::to_string(most.value) + " has no value to take");
    detail::formulas& all = edit().variables;
    all.push_back(detail::make_variable(all.size(), least.value, most.value));
    return cp::variable{all.back()};
  }

  std::vector<cp::variable> variables(detail::int_argument count, detail::int_argument least,
                                      detail::int_argument most) {
    if (count.value < 0) detail::refuse("the number of variables is negative");
    std::vector<cp::variable> made(static_cast<std::size_t>(count.value));
    for (cp::variable& each : made) each = variable(least, most);
    return made;
  }

  void require(const condition& wanted) {
    detail::formula_ptr f = wanted.formula();
    written_.check(*f);
    edit().requirements.push_back(std::move(f));
  }

  /// The cost for `minimize` and `maximize`, in place of any before. Without one it is 0.
  void objective(const expression& cost) {
    detail::formula_ptr f = cost.formula();
    written_.check(*f);
    edit().objective = std::move(f);
  }

  /// Decides these before the others, in this order, and after those of an earlier call.
  void branch_on(const list& first) {
    for (const detail::formula_ptr& x : first.formulas()) {
      if (x->what != detail::operation::variable) detail::refuse("branch_on takes only variables");
      written_.check(*x);
    }
    detail::formulas& all = edit().decided_first;
    all.insert(all.end(), first.formulas().begin(), first.formulas().end());
  }

  /// What a picture of the search calls `x`.
  void name(const cp::variable& x, std::string text) {
    written_.check(*x.formula());
    names_[detail::id_of(*x.formula())] = std::move(text);
  }

  // The members of a problem. A move fixes a variable, removes one value, or halves a range.

  assignment root() const {
    shared_limits none;
    return root(none);
  }
  static detail::decisions candidates(const assignment& a) {
    return a.state_ ? a.state_->candidates() : detail::decisions{};
  }
  static bool feasible(const assignment& /*a*/, const detail::decision& /*move*/) { return true; }
  bool apply(assignment& a, const detail::decision& move) const {
    return a.state_ && a.state_->apply(move, learned_ ? &*learned_ : nullptr, nullptr);
  }
  void undo(assignment& a, const detail::decision& move) const {
    if (!a.state_ || !a.state_->can_undo()) [[unlikely]]
      detail::refuse("an assignment can undo only the moves that it has made since it was copied");
    a.state_->undo(move, learned_ ? &*learned_ : nullptr);
  }
  static bool is_solution(const assignment& a) { return !a.state_ || a.state_->is_solved(); }

  static std::int64_t cost(const assignment& a) { return lower_bound(a); }
  static std::int64_t lower_bound(const assignment& a) {
    return a.state_ ? a.state_->net().objective.min(a.state_->domains()) : a.solution_->cost;
  }
  static std::int64_t upper_bound(const assignment& a) {
    return a.state_ ? a.state_->net().objective.max(a.state_->domains()) : a.solution_->cost;
  }

  std::string move_label(const assignment& /*a*/, const detail::decision& move) const {
    const auto named = names_.find(move.id);
    return named == names_.end() ? move.text() : move.text(named->second);
  }

  std::uint64_t checkpoint_identity() const { return written_.hash(); }

  // For `restarts`, which calls them on its own copies.

  void restart(std::uint64_t seed) { learning().start_try(seed); }
  void must_be_below(std::int64_t cost) { learning().costs.max = detail::int128{cost} - 1; }
  void must_be_above(std::int64_t cost) { learning().costs.min = detail::int128{cost} + 1; }

  // For the library's own use.

  assignment root(shared_limits& limits) const {
    detail::search_state start = plain_root(limits);
    if (learned_) start.start_try(*learned_, limits);
    return assignment{std::move(start)};
  }
  bool apply(assignment& a, const detail::decision& move, const shared_limits& limits) const {
    return a.state_ && a.state_->apply(move, learned_ ? &*learned_ : nullptr, &limits);
  }
  bool backtrack_calls_user() const { return written_.calls_user(); }

 private:
  /// The first search compiles the model. Its copies share that until they are changed.
  struct compiled {
    std::mutex mutex;
    std::optional<detail::search_state> root;
  };

  detail::specification& edit() {
    compiled_ = std::make_shared<compiled>();
    learned_.reset();
    return written_;
  }

  detail::search_state plain_root(shared_limits& limits) const {
    if (!compiled_) return {written_, limits};
    // Another search may be compiling it, under limits of its own.
    std::unique_lock lock{compiled_->mutex, std::defer_lock};
    while (!lock.try_lock()) {
      if (limits.halted_for_good()) throw backtrack::detail::search_halted{};
      std::this_thread::sleep_for(std::chrono::microseconds{100});
    }
    if (!compiled_->root) compiled_->root.emplace(written_, limits);
    lock.unlock();
    return *compiled_->root;
  }

  detail::learning& learning() {
    if (!learned_) {
      shared_limits none;
      const detail::search_state start = plain_root(none);
      learned_.emplace(start.net(), start.domains());
    }
    return *learned_;
  }

  detail::specification written_;
  std::map<detail::variable_id, std::string> names_;
  std::shared_ptr<compiled> compiled_;
  mutable std::optional<detail::learning> learned_;
};

}  // namespace backtrack::cp

template <>
inline constexpr bool backtrack::detail::is_library_problem<backtrack::cp::model> = true;
