// An undo log.
#pragma once

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <span>
#include <utility>
#include <vector>

#include "backtrack/detail/platform/compiler.hpp"

namespace backtrack::cp::detail {

/// With what the allocator adds.
template <std::copyable T>
std::size_t heap_bytes_of(const std::vector<T>& values) {
  return values.capacity() * sizeof(T) + 16;
}

/// A stack that keeps its room as it shrinks. A copy starts empty, as it has nothing to undo.
template <std::copyable Entry>
class trail {
 public:
  trail() = default;
  trail(const trail& /*other*/) {}
  trail(trail&& other) noexcept
      : entries_{std::move(other.entries_)}, size_{std::exchange(other.size_, 0)} {}
  trail& operator=(trail other) noexcept {
    entries_.swap(other.entries_);
    size_ = other.size_;
    return *this;
  }
  ~trail() = default;

  std::size_t size() const { return size_; }
  std::size_t heap_bytes() const { return heap_bytes_of(entries_); }
  std::span<const Entry> since(std::size_t size) const {
    return {entries_.data() + size, size_ - size};
  }

  BACKTRACK_INLINE void make_room(std::size_t more) {
    if (entries_.size() < size_ + more) [[unlikely]]
      grow(more);
  }

  /// Needs room either way. It spares the processor a branch that it would often mispredict.
  BACKTRACK_INLINE void push_if(bool wanted, const Entry& entry) {
    entries_[size_] = entry;
    size_ += wanted ? 1 : 0;
  }

  /// Passes the entries beyond `size` to `restore`, the latest first, and drops them.
  template <std::invocable<const Entry&> Restore>
  BACKTRACK_INLINE void rewind(std::size_t size, Restore restore) {
    const Entry* const first = entries_.data() + size;
    for (const Entry* entry = entries_.data() + size_; entry != first;) restore(*--entry);
    size_ = size;
  }

 private:
  BACKTRACK_NOINLINE void grow(std::size_t more) { entries_.resize(2 * size_ + more); }

  std::vector<Entry> entries_;
  std::size_t size_ = 0;
};

}  // namespace backtrack::cp::detail
