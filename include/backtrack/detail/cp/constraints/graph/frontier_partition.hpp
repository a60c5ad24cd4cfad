// The state of a `graph_machine` that knows which vertices of the frontier are joined. A slot has
// the lowest slot of its block, or 0 if it is in none.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>

namespace backtrack::cp::detail {

struct frontier_partition {
  void enter(std::uint8_t slot) const { bytes[slot] = bytes[slot] == 0 ? slot : bytes[slot]; }

  /// Returns false if they are in one block already.
  bool join(std::uint8_t a, std::uint8_t b) const {
    const auto [low, high] = std::minmax({bytes[a], bytes[b]});
    if (low != high) rename(high, low);
    return low != high;
  }

  /// Takes a vertex off the frontier. Returns whether that has finished its block.
  bool leave(std::uint8_t slot) const {
    if (std::exchange(bytes[slot], 0) != slot) return false;
    const auto next = std::find(bytes.begin() + slot, bytes.end(), slot);
    if (next != bytes.end()) rename(slot, static_cast<std::uint8_t>(next - bytes.begin()));
    return next == bytes.end();
  }

  std::span<std::uint8_t> bytes;

 private:
  void rename(std::uint8_t from, std::uint8_t to) const {
    for (std::uint8_t& each : bytes.subspan(from)) each = each == from ? to : each;
  }
};

}  // namespace backtrack::cp::detail
