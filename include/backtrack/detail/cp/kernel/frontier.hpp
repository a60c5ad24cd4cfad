// The frontier of a count: which variables are decided, and the key for what is left.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include "backtrack/detail/cp/kernel/view.hpp"

namespace backtrack::cp::detail {

/// Variables are decided in a fixed order. One that propagation has fixed before its turn is not
/// decided yet, and one that is fixed at the root always is.
struct frontier {
  bool is_decided(const view& x) const { return depths[x.id] < depth; }

  /// Of one that is decided.
  integer value_of(const view& x) const { return x.min(now); }

  /// A number near 0 takes one byte of the key.
  BACKTRACK_INLINE void add(integer number) {
    word rest = static_cast<word>(number) << 1 ^ static_cast<word>(number >> 63);
    for (; rest >= 128; rest >>= 7) key.push_back(static_cast<char>(rest | 128));
    key.push_back(static_cast<char>(rest));
  }

  void add_if_decided(const view& x) {
    if (is_decided(x) && !x.is_fixed(root)) add(value_of(x));
  }

  const store& root;
  const store& now;
  std::span<const std::uint32_t> depths;  ///< by variable
  std::uint32_t depth;
  std::string& key;
  std::size_t decided =
      0;  ///< how many of the constraint's variables, among those open at the root
};

}  // namespace backtrack::cp::detail
