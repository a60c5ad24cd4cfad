// Hashes the shape of a tree, and costs and weights, as each version of the checkpoint format does.
#pragma once

#include <bit>
#include <chrono>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <string>
#include <tuple>
#include <type_traits>
#include <utility>

#include "backtrack/detail/support/comparison.hpp"
#include "backtrack/detail/support/stable_hash.hpp"

namespace backtrack::detail {

template <class T>
concept tuple_like = requires(const T& value) { std::get<0>(value), std::tuple_size<T>::value; };

template <class T>
concept duration = std::same_as<T, std::chrono::duration<typename T::rep, typename T::period>>;

/// Boost's, whose header is too slow to include for this.
template <class T>
concept multiprecision_number = requires(const T& value) { value.backend(), value.str(); };

/// Whether `fingerprint_hash::add_exactly` tells all values of `T` apart.
template <class T>
inline constexpr bool is_hashed_fully =
    number<T> || std::is_enum_v<T> || multiprecision_number<T> || std::same_as<T, std::string>;

template <duration T>
inline constexpr bool is_hashed_fully<T> = is_hashed_fully<typename T::rep>;

template <tuple_like T>
inline constexpr bool is_hashed_fully<T> = []<std::size_t... I>(std::index_sequence<I...>) {
  return (is_hashed_fully<std::remove_cvref_t<std::tuple_element_t<I, T>>> && ...);
}(std::make_index_sequence<std::tuple_size_v<T>>{});

/// Values of other types than those above have no portable form, and add nothing.
class fingerprint_hash {
 public:
  /// Format 1 knew only of the low 64 bits of integers, of floats, and of tuples of those.
  explicit fingerprint_hash(bool as_in_format_1 = false) : as_in_format_1_{as_in_format_1} {}

  void add(std::uint64_t word) { hash_.add(word); }

  /// For a value that the problem has computed. Its last digits may differ between compilers.
  template <class T>
  void add_roughly(const T& value) {
    add_value(value, false);
  }

  /// For a value that the caller has given.
  template <class T>
  void add_exactly(const T& value) {
    add_value(value, true);
  }

  std::uint64_t value() const { return hash_.value(); }

 private:
  template <class T>
  void add_value(const T& value, bool exactly) {
    if constexpr (machine_integer<T>) {
      add(static_cast<std::uint64_t>(value));
      if constexpr (sizeof(T) > 8) {
        if (!as_in_format_1_) add(static_cast<std::uint64_t>(value >> 64));
      }
    } else if constexpr (std::floating_point<T>) {
      if (as_in_format_1_) return add(std::bit_cast<std::uint32_t>(static_cast<float>(value)));
      add_float(exactly ? value : static_cast<float>(value));
    } else if constexpr (tuple_like<T>) {
      std::apply([&](const auto&... part) { (this->add_value(part, exactly), ...); }, value);
    } else if (!as_in_format_1_) {
      if constexpr (duration<T>) add_value(value.count(), exactly);
      if constexpr (std::is_enum_v<T>) add(static_cast<std::uint64_t>(value));
      if constexpr (multiprecision_number<T>) add_text(value.str());
      if constexpr (std::same_as<T, std::string>) add_text(value);
    }
  }

  /// As a double, and what that leaves of a longer type.
  void add_float(long double value) {
    const auto head = static_cast<double>(value);
    add(std::bit_cast<std::uint64_t>(head == 0 ? 0 : head));
    if (head < value || value < head) add_float(value - head == value ? 0 : value - head);
  }

  void add_text(const std::string& text) {
    add(text.size());
    hash_.add_text(text);
  }

  bool as_in_format_1_;
  stable_hash hash_;
};

}  // namespace backtrack::detail
