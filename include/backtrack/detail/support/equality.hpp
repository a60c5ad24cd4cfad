// `==` where it says something.
#pragma once

#include <concepts>
#include <cstddef>
#include <tuple>
#include <type_traits>
#include <utility>

namespace backtrack::detail {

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

}  // namespace backtrack::detail
