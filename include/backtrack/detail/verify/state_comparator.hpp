// Tells states apart by what the problem's functions say of them.
#pragma once

#include <cstddef>
#include <optional>
#include <vector>
#include "backtrack/detail/erased/any_problem.hpp"
#include "backtrack/detail/problem/children.hpp"
#include "backtrack/detail/support/stable_rng.hpp"

namespace backtrack::detail {

/// `verify` looks at no more candidates of a node than this.
inline constexpr std::size_t widest_inspection = 256;

inline bool differ(const std::optional<any_cost>& a, const std::optional<any_cost>& b) {
  return a && (*a < *b || *b < *a);
}

template <erased P>
class state_comparator {
  using state = state_t<P>;

 public:
  explicit state_comparator(const P& p) : problem_{p} {}

  /// The name of a function that answers differently for `a` and `b`, or null.
  const char* difference(const state& a, const state& b) {
    const P& p = problem_;
    feasible_.clear();
    const bool solved = p.is_solution(a);
    if (solved != p.is_solution(b)) return "is_solution";
    if (solved && differ(p.cost_of(a), p.cost_of(b))) return "cost";
    if (solved && !p.is.extends_solutions) return nullptr;
    if (p.has(member::key) && p.key(a) != p.key(b)) return "key";
    if (differ(p.bound(minimize, a), p.bound(minimize, b))) return "lower_bound";
    if (differ(p.bound(maximize, a), p.bound(maximize, b))) return "upper_bound";
    return candidates_difference(a, b);
  }

  /// The same, but it also follows both states down one random way.
  const char* deep_difference(const state& a, const state& b, stable_rng& random) {
    const char* found = difference(a, b);
    std::optional<state> left;
    std::optional<state> right;
    for (int depth = 0; depth < 64 && found == nullptr && !feasible_.empty(); ++depth) {
      const std::size_t index = feasible_[random.below(feasible_.size())];
      left = child_at(problem_, left ? *left : a, index);
      right = child_at(problem_, right ? *right : b, index);
      if (!left || !right) return left || right ? "apply" : nullptr;
      found = difference(*left, *right);
    }
    return found;
  }

  /// The indices of the feasible candidates that the last `difference` saw.
  const std::vector<std::size_t>& feasible() const { return feasible_; }

 private:
  static constexpr objective_sense minimize = objective_sense::minimize;
  static constexpr objective_sense maximize = objective_sense::maximize;

  const char* candidates_difference(const state& a, const state& b) {
    const P& p = problem_;
    const auto left = p.moves_from(a);
    const auto right = p.moves_from(b);
    for (std::size_t index = 0; index < widest_inspection; ++index) {
      const auto one = left->next();
      const auto other = right->next();
      if (!one && !other) break;
      if (!one || !other || p.differ(*one, *other)) return "candidates";
      const bool allowed = p.feasible(a, *one);
      if (allowed != p.feasible(b, *other)) return "feasible";
      if (allowed) feasible_.push_back(index);
      if (differ(p.bound(minimize, a, &*one), p.bound(minimize, b, &*other)))
        return "lower_bound_from";
      if (differ(p.bound(maximize, a, &*one), p.bound(maximize, b, &*other)))
        return "upper_bound_from";
    }
    return nullptr;
  }

  const P& problem_;
  std::vector<std::size_t> feasible_;
};

}  // namespace backtrack::detail
