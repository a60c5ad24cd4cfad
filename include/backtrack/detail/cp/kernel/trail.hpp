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

  bool has_room(std::size_t more) const { return entries_.size() >= size_ + more; }
  BACKTRACK_INLINE void make_room(std::size_t more) {
    if (!has_room(more)) [[unlikely]]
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

/// A trail that grows by blocks, and so never has to move. The entries of one move are in one
/// block.
template <std::copyable Entry>
class blocked_trail {
 public:
  blocked_trail() = default;
  blocked_trail(const blocked_trail& /*other*/) {}
  blocked_trail(blocked_trail&&) noexcept = default;
  blocked_trail& operator=(blocked_trail&&) noexcept = default;
  blocked_trail& operator=(const blocked_trail&) = delete;
  ~blocked_trail() = default;

  trail<Entry>& block() { return current_; }
  const trail<Entry>& block() const { return current_; }
  std::size_t heap_bytes() const { return bytes_; }

  /// For a move that makes up to `most` entries.
  BACKTRACK_INLINE void make_room(std::size_t most) {
    if (!current_.has_room(most)) [[unlikely]]
      open_block(most);
  }

  /// For a move that began at `place()`.
  std::size_t place() const { return blocks_below_; }
  BACKTRACK_INLINE void return_to(std::size_t place) {
    while (blocks_below_ > place) [[unlikely]]
      std::swap(current_, others_[--blocks_below_]);
  }

 private:
  BACKTRACK_NOINLINE void open_block(std::size_t most) {
    if (current_.size() > 0) {
      if (blocks_below_ == others_.size()) others_.emplace_back();
      std::swap(current_, others_[blocks_below_++]);
    }
    if (current_.has_room(most)) return;
    current_.make_room(std::max(4 * most, bytes_ / sizeof(Entry) / 8));
    bytes_ += current_.heap_bytes();
  }

  trail<Entry> current_;
  std::vector<trail<Entry>> others_;  ///< those below, and then the empty ones
  std::size_t blocks_below_ = 0;
  std::size_t bytes_ = 0;
};

}  // namespace backtrack::cp::detail
