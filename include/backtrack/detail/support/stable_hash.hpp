// A running hash that is the same on every machine and in every release.
#pragma once

#include <cstdint>
#include <string_view>

#include "backtrack/detail/support/integers.hpp"

namespace backtrack::detail {

class stable_hash {
 public:
  void add(std::uint64_t number) { value_ = mix64(value_ + number + 0x9e3779b97f4a7c15); }
  void add_text(std::string_view text) {
    for (const char letter : text) add(static_cast<unsigned char>(letter));
  }

  std::uint64_t value() const { return value_; }

 private:
  std::uint64_t value_ = 0;
};

}  // namespace backtrack::detail
