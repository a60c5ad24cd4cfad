// The propagators that wait to run. They are the bits of words, so one instruction can wake 64.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "backtrack/detail/cp/kernel/numbers.hpp"
#include "backtrack/detail/cp/kernel/trail.hpp"

namespace backtrack::cp::detail {

/// A change to a domain. Each kind is also of the kinds before it.
enum class event { any, bounds, fixed };

/// Among the propagators of one word, those that each event of some variable wakes.
struct watchers {
  std::array<word, 3> woken_by{};
  std::size_t word_index = 0;
};

/// The watchers of variable `v` are those from `starts[v]` to before `starts[v + 1]`.
struct watch_table {
  std::vector<std::size_t> starts;
  std::vector<watchers> all;
};

/// A lower word goes first. Within a word, the propagators take turns.
class propagation_queue {
 public:
  static constexpr std::size_t none = ~std::size_t{0};

  propagation_queue() = default;
  explicit propagation_queue(std::size_t propagators)
      : waiting_(propagators / 64 + 1), used_words_(propagators / 4096 + 1) {}

  BACKTRACK_INLINE void add(std::size_t word_index, word propagators) {
    waiting_[word_index] |= propagators;
    used_words_[word_index / 64] |= word{1} << word_index % 64;
  }

  BACKTRACK_INLINE void remove(std::size_t propagator) {
    waiting_[propagator / 64] &= ~(word{1} << propagator % 64);
  }

  /// Removes and returns the next after `last`, or `none`.
  BACKTRACK_INLINE std::size_t take(std::size_t last) {
    for (std::size_t first = 0; word & used : used_words_) {
      for (; used != 0; used &= used - 1) {
        const std::size_t index = first + static_cast<std::size_t>(lowest_bit(used));
        const word waiting = waiting_[index];
        if (waiting == 0) continue;
        const int turn = static_cast<int>((last + 1) % 64);
        const int bit = (lowest_bit(std::rotr(waiting, turn)) + turn) & 63;
        waiting_[index] = waiting ^ word { 1 } << bit;
        return index * 64 + static_cast<std::size_t>(bit);
      }
      first += 64;
    }
    return none;
  }

  /// Removes and returns the first from `start` on, if that is before `end`; or else `none`.
  BACKTRACK_INLINE std::size_t take_between(std::size_t start, std::size_t end) {
    std::size_t index = start / 64;
    word waiting = waiting_[index] & ~word{0} << start % 64;
    while (waiting == 0) {
      if (waiting_[index] == 0) used_words_[index / 64] &= ~(word{1} << index % 64);
      std::size_t block = index / 64;
      word used = used_words_[block] & ~word{1} << index % 64;
      for (; used == 0; used = used_words_[block]) {
        ++block;
        if (block == used_words_.size() || block * 4096 >= end) return none;
      }
      index = block * 64 + static_cast<std::size_t>(lowest_bit(used));
      waiting = waiting_[index];
    }
    const std::size_t found = index * 64 + static_cast<std::size_t>(lowest_bit(waiting));
    if (found >= end) return none;
    remove(found);
    return found;
  }

  std::size_t heap_bytes() const { return heap_bytes_of(waiting_) + heap_bytes_of(used_words_); }

  void clear() {
    for (std::size_t first = 0; word & used : used_words_) {
      for (; used != 0; used &= used - 1)
        waiting_[first + static_cast<std::size_t>(lowest_bit(used))] = 0;
      first += 64;
    }
  }

 private:
  std::vector<word> waiting_;
  std::vector<word> used_words_;  ///< a bit for each word of `waiting_` that may not be empty
};

}  // namespace backtrack::cp::detail
