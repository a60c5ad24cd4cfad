// Variables and requirements, as a problem that every question takes.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <source_location>
#include <string>
#include <type_traits>
#include <vector>

#include "backtrack/cp/assignment.hpp"
#include "backtrack/detail/cp/plain_tree/narration.hpp"
#include "backtrack/detail/cp/searches/advisor.hpp"

namespace backtrack::cp {

/// Each assignment to its variables that meets its requirements is a solution, once. A member that
/// refuses its argument throws std::invalid_argument, and changes nothing.
class model {
 public:
  BACKTRACK_CP_COMPILED model();
  BACKTRACK_CP_COMPILED model(const model& other);
  BACKTRACK_CP_COMPILED model(model&& other) noexcept;
  BACKTRACK_CP_COMPILED model& operator=(const model& other);
  BACKTRACK_CP_COMPILED model& operator=(model&& other) noexcept;
  BACKTRACK_CP_COMPILED ~model();

  /// A new variable, which takes a value from `least` to `most`.
  cp::variable variable(detail::number least, detail::number most) {
    return add_variable(least.value, most.value, false);
  }
  BACKTRACK_CP_COMPILED std::vector<cp::variable> variables(detail::number count,
                                                            detail::number least,
                                                            detail::number most);

  /// One that takes only these values.
  BACKTRACK_CP_COMPILED cp::variable variable_among(const number_list& listed);

  cp::boolean boolean() { return cp::boolean{variable(0, 1)}; }
  BACKTRACK_CP_COMPILED std::vector<cp::boolean> booleans(detail::number count);

  /// A variable that needs some value, but doesn't tell solutions apart.
  cp::variable helper(detail::number least, detail::number most) {
    return add_variable(least.value, most.value, true);
  }
  BACKTRACK_CP_COMPILED std::vector<cp::variable> helpers(detail::number count,
                                                          detail::number least,
                                                          detail::number most);

  /// A copy of a model that only gains bounds or values of its variables isn't compiled again.
  BACKTRACK_CP_COMPILED void require(const condition& wanted, std::string name = {},
                                     std::source_location where = std::source_location::current());

  /// The cost for `minimize` and `maximize`, in place of any before. Without one it is 0.
  BACKTRACK_CP_COMPILED void objective(const expression& cost);

  /// Decides these before the others, and after those of an earlier call. The seed is for
  /// `random_value`.
  BACKTRACK_CP_COMPILED void branch_on(const list& first, next_variable which = in_order,
                                       first_value value = lowest, std::uint64_t seed = 0);

  /// Where clause learning looks first. It replaces an earlier hint, unless it is out of range.
  template <detail::whole_number Integer>
  void hint(const cp::variable& x, Integer value) {
    add_hint(x, value);
  }
  /// The same for each variable that the solution's model shares with this one.
  BACKTRACK_CP_COMPILED void hint(const assignment& solution);

  /// What a picture of the search calls `x`.
  BACKTRACK_CP_COMPILED void name(const cp::variable& x, std::string text);

  // The members of a problem. A move fixes a variable, removes one value, or halves a range.

  assignment root() const {
    detail::shared_limits none;
    return root_within(none);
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

  BACKTRACK_CP_COMPILED std::string move_label(const assignment& a,
                                               const detail::decision& move) const;
  BACKTRACK_CP_COMPILED std::string why_rejected(const assignment& a,
                                                 const detail::decision& move) const;
  static std::string root_note(const assignment& a) {
    return a.state_ ? describe_root(*a.state_) : "";
  }
  BACKTRACK_CP_COMPILED std::uint64_t checkpoint_identity() const;
  /// So that `restarts` also takes the plain tree, which is the same in each try.
  static void restart(std::uint64_t /*seed*/) {}

 private:
  template <std::destructible>
  friend struct backtrack::detail::library_hooks;

  BACKTRACK_CP_COMPILED cp::variable add_variable(std::int64_t least, std::int64_t most,
                                                  bool is_helper);
  BACKTRACK_CP_COMPILED void add_hint(const cp::variable& x, detail::int128 value);
  BACKTRACK_CP_COMPILED void note_clue();
  BACKTRACK_CP_COMPILED void note_change();
  BACKTRACK_CP_COMPILED detail::model_cache& cache() const;
  /// It may throw `search_halted`.
  BACKTRACK_CP_COMPILED assignment root_within(detail::shared_limits& limits) const;

  detail::specification written_;
  detail::variable_names names_;

  // Copies share these until they are changed. They are null only while the model is empty.
  std::shared_ptr<detail::model_cache> cache_;
  std::shared_ptr<detail::made_once<detail::search_state>> root_;
};

}  // namespace backtrack::cp

namespace backtrack::detail {

template <>
struct library_hooks<cp::assignment> {
  static std::size_t heap_bytes(const cp::assignment& a) {
    return a.state_ ? sizeof *a.state_ + a.state_->heap_bytes()
                    : 2 * sizeof *a.solution_ + cp::detail::heap_bytes_of(a.solution_->values);
  }
  static std::size_t growth_bytes(const cp::assignment& a) {
    return a.state_ ? a.state_->growth_bytes() : 0;
  }
};

template <std::destructible P>
  requires std::derived_from<P, cp::model>
struct library_hooks<P> {
  static constexpr bool is_underived = std::same_as<P, cp::model>;
  static constexpr bool is_interruptible = requires {
    requires std::same_as<decltype(&P::root), decltype(&cp::model::root)>;
    requires std::same_as<std::integral_constant<decltype(&P::apply), &P::apply>,
                          std::integral_constant<decltype(&cp::model::apply), &cp::model::apply>>;
  };

  static cp::assignment root(const cp::model& m, shared_limits& limits) {
    return m.root_within(limits);
  }
  static bool apply(cp::assignment& a, const cp::detail::decision& move,
                    const shared_limits& limits) {
    return a.state_ && a.state_->apply(move, &limits);
  }

  // For its own searches.
  static const cp::detail::specification& written(const cp::model& m) { return m.written_; }
  static cp::detail::model_cache& cache(const cp::model& m) { return m.cache(); }
  static cp::assignment state_of(const cp::detail::solution_ptr& found) {
    return cp::assignment{found};
  }
  static cp::detail::solution_ptr solution_of(const cp::assignment& a) {
    return cp::assignment{a}.solution_;
  }
  static std::int64_t value_of(const cp::assignment& a, const cp::detail::formula& x) {
    return a.value_of(x);
  }

  static void hint(cp::model& m, const cp::detail::formula& x, std::int64_t value) {
    m.written_.hints[cp::detail::id_of(x)] = value;
  }

  /// For fzn-backtrack: the variable is not wide, unless it has very many values.
  static void keep_holes(cp::model& m, const cp::variable& x) {
    m.written_.needing_holes.insert(cp::detail::id_of(*x.formula()));
    m.note_change();
  }

  // For the walker.
  using advisor_ptr = std::unique_ptr<cp::detail::advisor>;
  static advisor_ptr make_advisor(const cp::model& m, shared_limits& limits) {
    return std::make_unique<cp::detail::advisor>(m.written_, m.cache(), limits);
  }
  static time_slice advise(cp::detail::advisor& by, cp::assignment& a, budget given) {
    return by.advise(*a.state_, given);
  }

  // For a picture.
  static cp::detail::move_effect effect_of(const cp::model& m, const cp::assignment& a,
                                           const cp::detail::decision& move) {
    return a.state_ ? describe_effect(*a.state_, move, m.names_) : cp::detail::move_effect{};
  }
  static std::string values_left(const cp::model& m, const cp::assignment& a) {
    return cp::model::is_solution(a) ? "" : describe_values(*a.state_, m.names_);
  }
};

}  // namespace backtrack::detail

namespace backtrack::cp::detail {
using hooks = backtrack::detail::library_hooks<model>;
}  // namespace backtrack::cp::detail
