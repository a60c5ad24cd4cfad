// Containers whose memory is charged to the memory limit.
#pragma once

#include <algorithm>
#include <bit>
#include <concepts>
#include <cstddef>
#include <memory>
#include <new>
#include <utility>
#include <vector>

#include "backtrack/detail/search/limits.hpp"

namespace backtrack::detail {

/// Halts the search, and throws `search_halted`, where the limit or the system has no more.
template <class T>
struct limited_allocator {
  using value_type = T;

  // Implicit, so that a container can be made from the limits.
  limited_allocator(shared_limits& charged) : limits{&charged} {}  // NOLINT
  template <class Other>
  limited_allocator(const limited_allocator<Other>& other) : limits{other.limits} {}  // NOLINT

  // NOLINTNEXTLINE(bugprone-sizeof-expression): a deque allocates pointers
  static std::size_t bytes(std::size_t count) { return count * sizeof(T); }

  T* allocate(std::size_t count) {
    if (limits->claim_memory(bytes(count))) {
      try {
        return std::allocator<T>{}.allocate(count);
      } catch (const std::bad_alloc&) {
        limits->return_memory(bytes(count));
      }
    }
    limits->run_out_of_memory();
  }
  void deallocate(T* values, std::size_t count) {
    std::allocator<T>{}.deallocate(values, count);
    limits->return_memory(bytes(count));
  }
  bool operator==(const limited_allocator&) const = default;

  shared_limits* limits;
};

template <std::movable T>
using limited_vector = std::vector<T, limited_allocator<T>>;

/// A sequence in blocks. Growing moves nothing, so it needs no time and no second copy.
template <std::movable T>
class block_vector {
 public:
  explicit block_vector(shared_limits& limits) : blocks_{limited_allocator<T>{limits}} {}

  std::size_t size() const { return size_; }
  T& operator[](std::size_t i) { return blocks_[i / block_size][i % block_size]; }

  template <class... Arguments>
    requires std::constructible_from<T, Arguments...>
  void emplace_back(Arguments&&... arguments) {
    if (size_ / block_size == blocks_.size()) {
      blocks_.emplace_back(blocks_.get_allocator());
      if (size_ > 0)
        blocks_.back().reserve(block_size);  // the first stays small for a small search
    }
    blocks_[size_ / block_size].emplace_back(std::forward<Arguments>(arguments)...);
    ++size_;
  }

  /// Keeps the memory.
  void clear() {
    for (std::size_t i = 0; i * block_size < size_; ++i) blocks_[i].clear();
    size_ = 0;
  }

 private:
  static constexpr std::size_t block_size =
      std::bit_floor(std::max<std::size_t>(65536 / sizeof(T), 1));

  limited_vector<limited_vector<T>> blocks_;
  std::size_t size_ = 0;
};

}  // namespace backtrack::detail
