// The fields of a struct that is nothing but two to eight integers.
#pragma once

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <type_traits>
#include <utility>

#include "backtrack/detail/platform/compiler.hpp"

namespace backtrack::detail {

template <class T>
concept plain_bytes = std::is_trivially_copyable_v<T>;

/// Initialises a field of any integer type.
template <std::unsigned_integral Word>
struct any_integer {
  Word bits;

  template <std::integral Field>
  constexpr operator Field() const {  // NOLINT(google-explicit-constructor)
    return static_cast<Field>(bits);
  }
};

// Taking a struct apart into the wrong number of fields is an error that no concept can catch. So
// the fields are first counted, by trying to initialise the struct from values of these types.

/// Fits an integer, but no class: not even one whose constructor takes any number.
struct only_integer {
  template <std::integral Field>
  operator Field() &&;  // NOLINT(google-explicit-constructor)
  template <class Field>
    requires(!std::integral<Field>)
  operator Field() && = delete;
};

/// Fits any field, apart from an array and a class whose constructor takes anything.
struct anything {
  template <class Field>
  operator Field() const;  // NOLINT(google-explicit-constructor)
};

/// Fits only a class whose constructor takes anything.
struct nothing {};

/// Unlike braces, parentheses never reach into a base, an array or a nested struct.
template <class T, class... Field>
concept starts_with = requires { T(std::declval<Field>()...); };

template <class T, class... Field>
concept goes_on_after = sizeof(T) > sizeof...(Field) * alignof(T) ||
                        starts_with<T, Field..., anything> || starts_with<T, Field..., nothing> ||
                        requires { T(std::declval<Field>()..., {}); };

/// The number of fields of a struct of two to eight integers, or 0 for any other type.
template <plain_bytes T, std::same_as<only_integer>... Tried>
constexpr std::size_t count_fields() {
  if constexpr (!std::is_aggregate_v<T> || sizeof...(Tried) > 8) {
    return 0;
  } else if constexpr (sizeof...(Tried) >= 2 && starts_with<T, Tried...> &&
                       !goes_on_after<T, Tried...> && !starts_with<T, nothing>) {
    return sizeof...(Tried);
  } else {
    return count_fields<T, only_integer, Tried...>();
  }
}

template <plain_bytes T>
inline constexpr std::size_t field_count = count_fields<T>();

/// One that poses as a tuple binds to other things than its fields.
template <class T>
concept has_counted_fields = field_count<T> > 0 && !requires { std::tuple_size<T>::value; };

/// Returns `use(field...)`.
template <has_counted_fields T, std::copy_constructible Use>
BACKTRACK_INLINE constexpr auto with_fields(const T& value, Use use) {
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

template <plain_bytes... Field>
struct field_types {
  static constexpr bool are_integers = (std::integral<Field> && ...);
  static constexpr std::size_t least = std::min({sizeof(Field)...});  ///< in bytes
  static constexpr std::size_t most = std::max({sizeof(Field)...});
};

inline constexpr auto list_fields = []<class... Field>(const Field&...) {
  return field_types<std::remove_cv_t<Field>...>{};
};

template <has_counted_fields T>
using fields_of = decltype(with_fields(std::declval<const T&>(), list_fields));

template <class T>
concept struct_of_integers = has_counted_fields<T> && fields_of<T>::are_integers;

}  // namespace backtrack::detail
