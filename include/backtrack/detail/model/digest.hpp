// A running hash that is the same on every machine and in every release.
#pragma once

#include <bit>
#include <concepts>
#include <cstdint>
#include <string_view>
#include <tuple>

#include "backtrack/detail/model/integers.hpp"

namespace backtrack::detail {

class digest {
 public:
  void add(std::uint64_t number) { value_ = scramble(value_ + number + 0x9e3779b97f4a7c15); }
  void add_text(std::string_view text) {
    for (const char letter : text) add(static_cast<unsigned char>(letter));
  }

  /// Takes in a number or a tuple of numbers. Other types have no portable form, and add nothing.
  template <std::destructible T>
  void add_value(const T& value) {
    if constexpr (machine_integer<T>) {
      add(static_cast<std::uint64_t>(value));
    } else if constexpr (std::floating_point<T>) {
      // The last digits of a double differ between compilers.
      add(std::bit_cast<std::uint32_t>(static_cast<float>(value)));
    } else if constexpr (requires { std::get<0>(value), std::tuple_size<T>::value; }) {
      std::apply([this](const auto&... part) { (this->add_value(part), ...); }, value);
    }
  }

  std::uint64_t value() const { return value_; }

 private:
  std::uint64_t value_ = 0;
};

}  // namespace backtrack::detail
