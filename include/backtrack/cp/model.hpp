// Variables and requirements, as a problem that every question takes.
#pragma once

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <memory>
#include <optional>
#include <source_location>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>
#include "backtrack/cp/branching.hpp"
#include "backtrack/detail/cp/constraints/member.hpp"
#include "backtrack/detail/cp/searches/model_count.hpp"
#include "backtrack/detail/cp/searches/narration.hpp"

#include "backtrack/cp/assignment.hpp"
#include "backtrack/detail/search/library_problem.hpp"

namespace backtrack::cp {

/// Each assignment to its variables that meets its requirements is a solution, once. A member that
/// refuses its argument throws std::invalid_argument, and changes nothing.
class model {
  using shared_limits = backtrack::detail::shared_limits;

 public:
  /// A new variable, which takes a value from `least` to `most`.
  cp::variable variable(detail::number least, detail::number most) {
    return add_variable(least.value, most.value, false);
  }
  std::vector<cp::variable> variables(detail::number count, detail::number least,
                                      detail::number most) {
    return several(count, [&] { return variable(least, most); });
  }

  /// One that takes only these values.
  cp::variable variable_among(const number_list& listed) {
    std::vector<std::int64_t> values = listed.values();
    if (values.empty()) detail::refuse("variable_among needs at least one value");
    std::ranges::sort(values);
    const cp::variable made = variable(values.front(), values.back());
    written_.domains.push_back(
        detail::make_condition<detail::member>({made.formula()}, std::move(values)));
    return made;
  }

  cp::boolean boolean() { return cp::boolean{variable(0, 1)}; }
  std::vector<cp::boolean> booleans(detail::number count) {
    return several(count, [&] { return boolean(); });
  }

  /// A variable that needs some value, but doesn't tell solutions apart.
  cp::variable helper(detail::number least, detail::number most) {
    return add_variable(least.value, most.value, true);
  }
  std::vector<cp::variable> helpers(detail::number count, detail::number least,
                                    detail::number most) {
    return several(count, [&] { return helper(least, most); });
  }

  /// A copy of a model that only gains bounds or values of its variables isn't compiled again.
  void require(const condition& wanted, std::string name = {},
               std::source_location where = std::source_location::current()) {
    detail::formula_ptr f = wanted.formula();
    const bool is_clue = cache_ && detail::signed_condition{f.get()}.as_fact();
    is_clue ? written_.check_clue(*f) : written_.check(*f);
    written_.requirements.push_back({std::move(f), std::move(name), where});
    is_clue ? note_clue() : note_change();
  }

  /// The cost for `minimize` and `maximize`, in place of any before. Without one it is 0.
  void objective(const expression& cost) {
    detail::formula_ptr f = cost.formula();
    written_.check(*f);
    if (f->has_helper) detail::refuse("the objective can't depend on a helper");
    written_.objective = std::move(f);
    note_change();
  }

  /// Decides these before the others, and after those of an earlier call.
  void branch_on(const list& first, next_variable which = in_order, first_value value = lowest) {
    for (const detail::formula_ptr& x : first.formulas()) {
      if (x->what != detail::kind::variable) detail::refuse("branch_on takes only variables");
      if (x->has_helper) detail::refuse("branch_on takes no helpers, as they are decided last");
      written_.check(*x);
    }
    detail::formulas& all = written_.decided_first;
    all.insert(all.end(), first.formulas().begin(), first.formulas().end());
    written_.rules.push_back({all.size(), which, value});
    note_change();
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
  static bool apply(assignment& a, const detail::decision& move) {
    return a.state_ && a.state_->apply(move, nullptr);
  }
  static void undo(assignment& a, const detail::decision& /*move*/) {
    if (!a.state_ || !a.state_->can_undo()) [[unlikely]]
      detail::refuse("an assignment can undo only the moves that it has made since it was copied");
    a.state_->undo();
  }
  static bool is_solution(const assignment& a) { return !a.state_ || a.state_->is_solved(); }

  static std::int64_t cost(const assignment& a) { return lower_bound(a); }
  static std::int64_t lower_bound(const assignment& a) {
    return a.state_ ? a.state_->objective().min(a.state_->domains()) : a.solution_->cost;
  }
  static std::int64_t upper_bound(const assignment& a) {
    return a.state_ ? a.state_->objective().max(a.state_->domains()) : a.solution_->cost;
  }

  std::string move_label(const assignment& /*a*/, const detail::decision& move) const {
    const auto named = names_.find(move.assumed ? move.assumed->id : 0);
    return named == names_.end() ? move.text() : move.text(named->second);
  }

  std::string why_rejected(const assignment& a, const detail::decision& move) const {
    const detail::move_effect effect = backtrack_effect_of(a, move);
    return effect.fails ? effect.words : "";
  }

  std::uint64_t checkpoint_identity() const { return written_.hash(); }

  // For `restarts` in the plain tree, as on a type that is derived from this.

  static void restart(std::uint64_t /*seed*/) {}
  void must_be_below(std::int64_t cost) { costs_ = {-detail::largest, detail::int128{cost} - 1}; }
  void must_be_above(std::int64_t cost) { costs_ = {detail::int128{cost} + 1, detail::largest}; }

  // For the library's own use.

  assignment root(shared_limits& limits) const {
    const auto make = [&] { return cache().root_of(written_, limits); };
    detail::search_state start = root_ ? root_->get(limits, make) : make();
    if (costs_) start.keep_cost_within(*costs_, limits);
    return assignment{std::move(start)};
  }
  static bool apply(assignment& a, const detail::decision& move, const shared_limits& limits) {
    return a.state_ && a.state_->apply(move, &limits);
  }
  std::unique_ptr<detail::model_search> backtrack_search(
      const backtrack::detail::own_search_request& request, shared_limits& limits,
      std::vector<std::size_t>* culprits = nullptr) const {
    return detail::make_search(written_, cache(), request, limits, culprits);
  }
  std::unique_ptr<detail::model_count> backtrack_count(
      const backtrack::detail::own_count_request& request, shared_limits& limits) const {
    return detail::make_count(written_, cache(), request, limits);
  }
  static assignment backtrack_state_of(std::shared_ptr<const detail::solution> found) {
    return assignment{std::move(found)};
  }
  static const std::shared_ptr<const detail::solution>& backtrack_solution_of(const assignment& a) {
    return a.solution_;
  }
  detail::move_effect backtrack_effect_of(const assignment& a, const detail::decision& move) const {
    return a.state_ ? detail::describe_effect(*a.state_, move, names_) : detail::move_effect{};
  }
  std::string backtrack_values_left(const assignment& a) const {
    return a.state_ && !a.state_->is_solved() ? detail::describe_values(*a.state_, names_) : "";
  }
  const detail::specification& backtrack_specification() const { return written_; }
  bool backtrack_calls_user() const { return written_.calls_user(); }

 private:
  cp::variable add_variable(std::int64_t least, std::int64_t most, bool is_helper) {
    if (least > most)
      detail::refuse("a variable from " + std::to_string(least) + " to " + std::to_string(most) +
                     " has no value to take");
    detail::formulas& all = written_.variables;
    all.push_back(detail::make_variable(all.size(), {least, most}, is_helper));
    note_change();
    return cp::variable{all.back()};
  }

  template <std::invocable Make>
  static std::vector<std::invoke_result_t<Make>> several(detail::number count, Make make) {
    if (count.value < 0) detail::refuse("the number of variables is negative");
    if (count.value > std::numeric_limits<int>::max())
      detail::refuse("the number of variables must fit an int");
    std::vector<std::invoke_result_t<Make>> made(static_cast<std::size_t>(count.value));
    std::ranges::generate(made, make);
    return made;
  }

  void note_clue() {
    if (root_.use_count() != 1 || root_->is_made())
      root_ = std::make_shared<detail::made_once<detail::search_state>>();
    costs_.reset();
  }

  void note_change() {
    if (cache_.use_count() != 1 || cache_->base.is_made() || cache_->clauses.is_made())
      cache_ = std::make_shared<detail::model_cache>();
    written_.first_clue = written_.requirements.size();
    note_clue();
  }

  detail::model_cache& cache() const {
    static detail::model_cache of_empty_models;
    return cache_ ? *cache_ : of_empty_models;
  }

  detail::specification written_;
  detail::variable_names names_;
  std::optional<detail::hull> costs_;

  // Copies share these until they are changed. They are null only while the model is empty.
  std::shared_ptr<detail::model_cache> cache_;
  std::shared_ptr<detail::made_once<detail::search_state>> root_;
};

}  // namespace backtrack::cp

template <>
inline constexpr bool backtrack::detail::is_library_problem<backtrack::cp::model> = true;
