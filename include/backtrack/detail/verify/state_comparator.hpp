// Tells states apart by what the problem's functions say of them, and by `==` where there is one.
#pragma once

#include <concepts>
#include <cstddef>
#include <optional>
#include <tuple>
#include <type_traits>
#include <utility>
#include <vector>

#include "backtrack/detail/problem/children.hpp"
#include "backtrack/detail/problem/members.hpp"
#include "backtrack/detail/support/comparison.hpp"
#include "backtrack/detail/support/stable_rng.hpp"

namespace backtrack::detail {

/// `verify` looks at no more candidates of a node than this.
inline constexpr std::size_t widest_inspection = 256;

/// Whether `==` compiles and compares values. Containers declare it whatever their elements are,
/// and pointers differ between copies of one state.
template <class T>
  requires std::is_object_v<T>
constexpr bool compares_by_value() {
  if constexpr (!std::equality_comparable<T> ||
                requires(const T& pointer) { pointer == nullptr; }) {
    return requires { typename T::traits_type; };  // a string takes nullptr for a C string
  } else if constexpr (requires { typename T::value_type; }) {
    using inner = std::remove_cv_t<typename T::value_type>;
    if constexpr (!std::same_as<inner, T>) return compares_by_value<inner>();
    return true;
  } else if constexpr (requires { std::tuple_size<T>::value; }) {
    return []<std::size_t... I>(std::index_sequence<I...>) {
      return (compares_by_value<std::remove_cvref_t<std::tuple_element_t<I, T>>>() && ...);
    }(std::make_index_sequence<std::tuple_size_v<T>>{});
  } else {
    return true;
  }
}

/// True only if `==` shows a difference. A value that holds a NaN shows nothing.
template <std::copy_constructible T>
bool unequal(const T& a, const T& b) {
  if constexpr (compares_by_value<T>()) {
    const T& also_a = a;
    return !(a == b) && a == also_a;
  } else {
    return false;
  }
}

template <problem P>
class state_comparator {
  using state = state_t<P>;

 public:
  explicit state_comparator(const P& p) : problem_{p} {}

  /// The name of a function that answers differently for `a` and `b`, or null.
  const char* difference(const state& a, const state& b) {
    const P& p = problem_;
    feasible_.clear();
    const bool solved = p.is_solution(a);
    if (solved != static_cast<bool>(p.is_solution(b))) return "is_solution";
    if constexpr (has_cost<P>) {
      if (solved && differ(p.cost(a), p.cost(b))) return "cost";
    }
    if (solved && !extends_solutions<P>) return nullptr;
    if constexpr (has_key<P>) {
      if (!(p.key(a) == p.key(b))) return "key";
    }
    if constexpr (has_lower_bound<P>) {
      if (differ(p.lower_bound(a), p.lower_bound(b))) return "lower_bound";
    }
    if constexpr (has_upper_bound<P>) {
      if (differ(p.upper_bound(a), p.upper_bound(b))) return "upper_bound";
    }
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
  template <class Value>
    requires ordered_with<Value, Value>
  static bool differ(const Value& a, const Value& b) {
    return a < b || b < a;
  }

  const char* candidates_difference(const state& a, const state& b) {
    const P& p = problem_;
    candidate_list<P> left{p, a};
    candidate_list<P> right{p, b};
    auto i = left.load();
    auto j = right.load();
    for (std::size_t index = 0; index < widest_inspection;
         ++index, left.advance(i), right.advance(j)) {
      if (left.has_move(i) != right.has_move(j)) return "candidates";
      if (!left.has_move(i)) break;
      const move_t<P> one = left.move(i);
      const move_t<P> other = right.move(j);
      if (unequal(one, other)) return "candidates";
      const bool allowed = p.feasible(a, one);
      if (allowed != static_cast<bool>(p.feasible(b, other))) return "feasible";
      if (allowed) feasible_.push_back(index);
      if constexpr (has_lower_bound_from<P>) {
        if (differ(p.lower_bound_from(a, one), p.lower_bound_from(b, other)))
          return "lower_bound_from";
      }
      if constexpr (has_upper_bound_from<P>) {
        if (differ(p.upper_bound_from(a, one), p.upper_bound_from(b, other)))
          return "upper_bound_from";
      }
    }
    return nullptr;
  }

  const P& problem_;
  std::vector<std::size_t> feasible_;
};

}  // namespace backtrack::detail
