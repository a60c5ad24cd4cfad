// The fields of a struct that is nothing but two to eight integers.
#pragma once

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <type_traits>
#include <utility>

namespace backtrack::detail {

/// Initialises a field of any integer type, and nothing else.
template <std::unsigned_integral Word>
struct any_integer {
  Word bits;

  template <std::integral Field>
  constexpr operator Field() const {  // NOLINT(google-explicit-constructor)
    return static_cast<Field>(bits);
  }
};

/// Unlike braces, parentheses never reach into a base, an array or a nested struct.
template <class T, class... Field>
concept has_just =
    requires(Field... field) { T(field...); } && !requires(Field... field) { T(field..., {}); };

/// The number of fields, or 0 for any other type.
template <std::destructible T, std::same_as<any_integer<unsigned>>... Tried>
constexpr std::size_t count_fields() {
  if constexpr (!std::is_aggregate_v<T> || sizeof...(Tried) > 8) {
    return 0;
  } else if constexpr (sizeof...(Tried) >= 2 && has_just<T, Tried...>) {
    return sizeof...(Tried);
  } else {
    return count_fields<T, any_integer<unsigned>, Tried...>();
  }
}

template <std::destructible T>
inline constexpr std::size_t field_count = count_fields<T>();

/// One that poses as a tuple binds to other things than its fields.
template <class T>
concept struct_of_integers = field_count<T> > 0 && !requires { std::tuple_size<T>::value; };

/// Returns `use(field...)`.
template <struct_of_integers T, std::copy_constructible Use>
[[gnu::always_inline]] constexpr auto with_fields(const T& value, Use use) {
  if constexpr (field_count<T> == 2) {
    const auto& [a, b] = value;
    return use(a, b);
  } else if constexpr (field_count<T> == 3) {
    const auto& [a, b, c] = value;
    return use(a, b, c);
  } else if constexpr (field_count<T> == 4) {
    const auto& [a, b, c, d] = value;
    return use(a, b, c, d);
  } else if constexpr (field_count<T> == 5) {
    const auto& [a, b, c, d, e] = value;
    return use(a, b, c, d, e);
  } else if constexpr (field_count<T> == 6) {
    const auto& [a, b, c, d, e, f] = value;
    return use(a, b, c, d, e, f);
  } else if constexpr (field_count<T> == 7) {
    const auto& [a, b, c, d, e, f, g] = value;
    return use(a, b, c, d, e, f, g);
  } else {
    const auto& [a, b, c, d, e, f, g, h] = value;
    return use(a, b, c, d, e, f, g, h);
  }
}

template <std::size_t... Bytes>
struct sizes {
  static constexpr std::size_t least = std::min({Bytes...});
  static constexpr std::size_t most = std::max({Bytes...});
};

inline constexpr auto measure_fields = [](auto... field) { return sizes<sizeof field...>{}; };

template <struct_of_integers T>
using field_sizes = decltype(with_fields(std::declval<const T&>(), measure_fields));

}  // namespace backtrack::detail
