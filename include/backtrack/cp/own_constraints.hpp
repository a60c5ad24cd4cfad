// Conditions that call a function of the user's. It must be pure, runs on many threads, and may see
// values that other requirements forbid.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <utility>
#include "backtrack/cp/domains.hpp"
#include "backtrack/cp/expression.hpp"

namespace backtrack::cp {

namespace detail {

template <class>
using value_for = std::int64_t;

template <class F, class... Arguments>
concept test_of = requires(const F& f, Arguments&&... values) {
  static_cast<bool>(f(std::forward<Arguments>(values)...));
};

BACKTRACK_CP_COMPILED condition make_user_test(const list& items,
                                               std::function<bool(std::span<const integer>)> test);
BACKTRACK_CP_COMPILED condition
make_user_propagator(const list& items, std::function<bool(store&, std::span<const view>)> prune);

}  // namespace detail

/// `f` returns true for the values of the items.
template <std::move_constructible F>
condition holds(F f, const list& items) {
  using values = std::span<const std::int64_t>;
  static_assert(detail::test_of<F, values>,
                "backtrack: the function given to `holds` with a list must be const, take a "
                "std::span<const std::int64_t>, and return bool.");
  if constexpr (detail::test_of<F, values>) {
    return detail::make_user_test(items,
                                  [own = std::make_shared<const F>(std::move(f))](values all) {
                                    return static_cast<bool>((*own)(values{all}));
                                  });
  }
  return {};
}

/// `f` returns true for the values of the arguments.
template <std::move_constructible F, std::convertible_to<expression>... Arguments>
condition holds(F f, const Arguments&... arguments) {
  static_assert(detail::test_of<F, detail::value_for<Arguments>...>,
                "backtrack: the function given to `holds` must be const, take a std::int64_t for "
                "each expression, and return bool.");
  if constexpr (detail::test_of<F, detail::value_for<Arguments>...>) {
    auto test = [f = std::move(f)](std::span<const std::int64_t> values) {
      return [&]<std::size_t... I>(std::index_sequence<I...>) {
        return static_cast<bool>(f(std::int64_t{values[I]}...));
      }(std::index_sequence_for<Arguments...>{});
    };
    return holds(std::move(test), list(std::initializer_list<expression>{arguments...}));
  }
  return {};
}

/// `f(domains&)` may remove values that none of its solutions has. It returns false only if none is
/// left, and must do so if all the items are set and wrong.
template <std::move_constructible F>
condition propagator(F f, const list& items) {
  static_assert(detail::test_of<F, domains&>,
                "backtrack: the function given to `propagator` must be const, take a "
                "cp::domains&, and return bool.");
  if constexpr (detail::test_of<F, domains&>) {
    return detail::make_user_propagator(
        items, [own = std::make_shared<const F>(std::move(f))](detail::store& s,
                                                               std::span<const detail::view> all) {
          domains seen{s, all};
          return static_cast<bool>((*own)(seen)) && seen.is_alive();
        });
  }
  return {};
}

}  // namespace backtrack::cp
