// Values under keys, within the memory limit, and shared by all threads of a search.
#pragma once

#include <atomic>
#include <bit>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <mutex>
#include <thread>
#include <utility>
#include <vector>

#include "backtrack/detail/search/limits.hpp"
#include "backtrack/detail/search/shared_cache.hpp"
#include "backtrack/detail/tables/bounded_hash_map.hpp"

namespace backtrack::detail {

/// For holds of a few nanoseconds, where a mutex would put the waiting thread to sleep.
class spin_lock {
 public:
  void lock() {
    while (held_.exchange(true, std::memory_order_acquire)) {
      for (int spins = 0; held_.load(std::memory_order_relaxed); ++spins) {
        if (spins > 200) std::this_thread::yield();
      }
    }
  }
  void unlock() { held_.store(false, std::memory_order_release); }

 private:
  std::atomic<bool> held_{false};
};

/// Several hash maps, chosen by the hash. Each has its own lock and grows on its own, so growing
/// needs little further memory and holds up few threads.
template <std::copyable Key, table_value Value, std::invocable<const Key&, std::size_t> Hash>
class cache_table : public shared_cache {
 public:
  using key = table_key<Key>;

  explicit cache_table(shared_limits& limits) : limits_{limits}, budget_{limits} {}

  bool halted() const { return limits_.halted(); }

  void use_locks() override { locks_ = true; }

  /// Whether it has outgrown the processor's own caches.
  bool is_large() const { return parts_.front().entries.capacity() * parts_.size() > 200'000; }

  void prefetch(const key& wanted) { part_for(wanted).entries.prefetch(wanted.hash); }

  /// Whether something is known below `wanted`, and `accept(value)`, which runs under a lock.
  template <std::predicate<const Value&> Accept>
  bool find(const key& wanted, Accept accept) {
    part& home = part_for(wanted);
    const std::unique_lock lock = lock_of(home);
    const Value* const found = home.entries.find(wanted);
    return found != nullptr && accept(*found);
  }

  /// `nodes` is what it took to find `value`.
  void insert(key&& where, Value&& value, std::uint64_t nodes) {
    if (!make_room(value.heap_bytes())) return;
    part& home = part_for(where);
    const std::unique_lock lock = lock_of(home);
    const auto effort = static_cast<std::uint8_t>(std::bit_width(nodes));
    home.entries.insert(std::move(where), std::move(value), effort, budget_);
  }

  bool release() override {
    bool freed = false;
    for (part& each : parts_) freed |= empty(each);
    return freed;
  }

 private:
  struct alignas(64) part {
    bounded_hash_map<Key, Value, Hash> entries;
    alignas(64) spin_lock lock;
  };

  static constexpr std::size_t part_count = 32;

  part& part_for(const key& wanted) { return parts_[wanted.hash >> 58 & (part_count - 1)]; }

  bool empty(part& each) {
    const std::unique_lock lock = lock_of(each);
    return each.entries.release(budget_);
  }

  /// Claims the heap memory of a value, for which it empties the parts in turn. That forgets keys
  /// at random, so most of those that the search is about to ask for stay.
  bool make_room(std::size_t bytes) {
    for (std::size_t emptied = 0; bytes > 0 && !budget_.claim_for_value(bytes); ++emptied) {
      if (emptied == part_count || budget_.is_excessive(bytes)) return false;
      empty(parts_[next_to_empty_++ % part_count]);
    }
    return true;
  }

  std::unique_lock<spin_lock> lock_of(part& home) const {
    return locks_ ? std::unique_lock{home.lock} : std::unique_lock<spin_lock>{};
  }

  shared_limits& limits_;
  bool locks_ = false;
  std::vector<part> parts_ = std::vector<part>(part_count);
  table_budget budget_;
  std::atomic<std::size_t> next_to_empty_{0};
};

}  // namespace backtrack::detail
