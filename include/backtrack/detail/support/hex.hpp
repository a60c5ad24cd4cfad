// Bytes that can't be shown as they are.
#pragma once

#include <array>
#include <cstdio>
#include <string>

#include "backtrack/detail/platform/language.hpp"

namespace backtrack::detail {

/// Two digits, in upper case, as checkpoints store them.
inline std::string hex(unsigned char byte) {
  std::array<char, 3> digits{};
  static_cast<void>(std::snprintf(digits.data(), digits.size(), "%02X", byte));
  return digits.data();
}

}  // namespace backtrack::detail
