// The state of a `graph_machine` whose edges form paths that will close into one cycle. The slot of
// the end of a path names that of its other end, its *mate*.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>

namespace backtrack::cp::detail {

struct frontier_paths {
  // Any higher byte is 1 more than the slot of a mate.
  static constexpr std::uint8_t untouched = 0;
  static constexpr std::uint8_t full = 1;  ///< it can take no further edge

  bool is_closed() const { return bytes[0] != 0; }
  bool is_end(std::uint8_t slot) const { return bytes[slot] > full; }

  /// Adds an edge, or returns false.
  bool join(std::uint8_t a, std::uint8_t b) const {
    if (is_closed() || bytes[a] == full || bytes[b] == full) return false;
    const std::uint8_t end_of_a = is_end(a) ? static_cast<std::uint8_t>(bytes[a] - 1) : a;
    const std::uint8_t end_of_b = is_end(b) ? static_cast<std::uint8_t>(bytes[b] - 1) : b;
    bytes[a] = bytes[b] = full;
    if (end_of_a == b) return close();
    bytes[end_of_a] = static_cast<std::uint8_t>(end_of_b + 1);
    bytes[end_of_b] = static_cast<std::uint8_t>(end_of_a + 1);
    return true;
  }

  /// Takes a vertex off the frontier, or returns false.
  bool leave(std::uint8_t slot) const {
    if (is_end(slot)) return false;
    bytes[slot] = untouched;
    return true;
  }

  std::span<std::uint8_t> bytes;

 private:
  bool close() const {
    if (std::ranges::max(bytes) > full) return false;
    std::ranges::fill(bytes, untouched);
    bytes[0] = 1;
    return true;
  }
};

}  // namespace backtrack::cp::detail
