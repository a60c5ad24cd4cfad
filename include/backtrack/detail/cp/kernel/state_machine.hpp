// A constraint as a machine that reads its open variables in a fixed order, and keeps in a few
// bytes all that the rest depends on.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>

#include "backtrack/detail/cp/kernel/numbers.hpp"

namespace backtrack::cp::detail {

class state_machine {
 public:
  virtual ~state_machine() = default;

  /// Reads the value of the variable at that place of the order. It returns false only if the
  /// constraint can't hold, and does so by the last place if it doesn't. The state is all zeros
  /// before the first place, and again after the last.
  virtual bool advance(std::uint8_t* state, std::size_t place, integer value) const = 0;

  std::size_t state_bytes = 0;
  std::size_t own_bytes = 0;  ///< about what it takes itself

 protected:
  // For a state that is one number.

  static std::size_t bytes_for(word most) {
    return static_cast<std::size_t>(highest_bit(most)) / 8 + 1;
  }

  word load(const std::uint8_t* state) const {
    word number = state[0];
    for (std::size_t i = 1; i < state_bytes; ++i) number |= word{state[i]} << 8 * i;
    return number;
  }

  void save(std::uint8_t* state, word number) const {
    for (std::size_t i = 0, end = state_bytes; i < end; ++i)
      state[i] = static_cast<std::uint8_t>(number >> 8 * i);
  }
};

using machine_ptr = std::unique_ptr<const state_machine>;

}  // namespace backtrack::cp::detail
