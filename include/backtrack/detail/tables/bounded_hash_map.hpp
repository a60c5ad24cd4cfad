// A hash table that grows up to the memory limit, and then forgets what was cheapest to find.
#pragma once

#include <algorithm>
#include <atomic>
#include <bit>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <new>
#include <utility>

#include "backtrack/detail/tables/slot_array.hpp"
#include "backtrack/detail/tables/table_budget.hpp"

namespace backtrack::detail {

/// Open addressing with a bounded window, so a poor hash costs entries and never time. `Hash` gives
/// a key's `table_key::hash` again when the table grows. For one thread at a time.
template <std::copyable Key, table_value Value, std::invocable<const Key&, std::size_t> Hash>
class bounded_hash_map {
  using slots = slot_array<Key, Value>;
  using entry = typename slots::entry;

 public:
  const Value* find(const table_key<Key>& wanted) const {
    if (!slots_) return nullptr;
    prefetch(wanted.hash);  // the entry comes while the tag does
    for (std::size_t probe = 0; probe < window; ++probe) {
      const std::size_t i = place(wanted.hash, probe);
      if (holds(i, wanted)) return &slots_->entries()[i].value;
      if (slots_->tags()[i] == slots::vacant) break;
    }
    return nullptr;
  }

  /// Starts to fetch what `find` will read. Any thread may call it: a stale address does no harm.
  void prefetch(std::uint64_t hash) const {
    const std::uintptr_t first = first_entry_.load(std::memory_order_relaxed);
    const std::size_t count = count_.load(std::memory_order_relaxed);
    const std::size_t i = hash & (count - 1);
    prefetch_address(std::bit_cast<const void*>(first + i * sizeof(entry)));
    prefetch_address(std::bit_cast<const void*>(first + (i + 2) * sizeof(entry)));
    prefetch_address(std::bit_cast<const void*>(first + count * sizeof(entry) + i));
  }

  /// Any thread may call it.
  std::size_t capacity() const { return count_.load(std::memory_order_relaxed); }

  /// Always finds room for the new entry, if there is any room at all: the latest is the likeliest
  /// to be asked for. `effort` is the logarithm of what it cost. The value's heap memory has been
  /// claimed from the budget.
  void insert(table_key<Key>&& key, Value&& value, std::uint8_t effort, table_budget& budget) {
    if (size_ * 8 >= capacity() * 5) grow(budget);
    if (!slots_) return budget.give_back(value.heap_bytes());
    const std::size_t i = choose_slot(key);
    const std::size_t freed =
        slots_->tags()[i] == slots::vacant ? 0 : slots_->entries()[i].value.heap_bytes();
    budget.give_back(freed);
    claimed_ += value.heap_bytes() - freed;
    put(i, std::move(key), std::move(value), effort);
  }

  /// Gives all memory back. Says whether there was any.
  bool release(table_budget& budget) {
    slots_.reset();
    size_ = 0;
    count_ = 0;
    budget.give_back(claimed_);
    return std::exchange(claimed_, 0) > 0;
  }

 private:
  static constexpr std::size_t window = 32;

  static std::uint8_t tag_of(std::uint64_t hash) {
    return static_cast<std::uint8_t>(hash >> 48 | 1);
  }
  std::size_t place(std::uint64_t hash, std::size_t probe) const {
    return (hash + probe) & (slots_->count() - 1);
  }

  bool holds(std::size_t i, const table_key<Key>& key) const {
    return slots_->tags()[i] == tag_of(key.hash) && slots_->entries()[i].key == key.key &&
           slots_->depth(i) == key.depth;
  }

  /// The slot with this key, or a vacant one, or the cheapest in the window.
  std::size_t choose_slot(const table_key<Key>& key) const {
    for (std::size_t probe = 0; probe < window; ++probe) {
      const std::size_t i = place(key.hash, probe);
      if (slots_->tags()[i] == slots::vacant || holds(i, key)) return i;
    }
    const std::uint8_t* const efforts = slots_->efforts();
    std::size_t cheapest = place(key.hash, 0);
    for (std::size_t probe = 1; probe < window; ++probe) {
      if (efforts[place(key.hash, probe)] < efforts[cheapest]) cheapest = place(key.hash, probe);
    }
    return cheapest;
  }

  void put(std::size_t i, table_key<Key>&& key, Value&& value, std::uint8_t effort) {
    const std::uint8_t tag = tag_of(key.hash);
    if (slots_->put(i, tag, std::move(key), std::move(value), effort)) ++size_;
  }

  BACKTRACK_NOINLINE void grow(table_budget& budget) {
    const shared_limits& limits = budget.limits;
    const bool with_depths = limits.depth_limit() != open_end;
    const std::size_t before = capacity();
    const std::size_t count = std::max<std::size_t>(4, 2 * before);
    if (!may_grow_ || !budget.claim_for_slots(slots::bytes_for(count, with_depths))) return;
    std::unique_ptr<slots> old;
    try {
      old = std::exchange(slots_, std::make_unique<slots>(count, with_depths));
    } catch (const std::bad_alloc&) {  // the system's limit is lower than ours
      may_grow_ = false;
      budget.give_back(slots::bytes_for(count, with_depths));
      return;
    }
    first_entry_ = std::bit_cast<std::uintptr_t>(slots_->entries());
    count_ = count;
    size_ = 0;
    // Moving a large table takes longer than a halted search may.
    for (std::size_t i = 0; i < before && !limits.halted(); ++i) {
      if (old->tags()[i] == slots::vacant) continue;
      entry& moved = old->entries()[i];
      const std::uint64_t hash = Hash{}(moved.key, old->depth(i));
      table_key<Key> key{std::move(moved.key), old->depth(i), hash};
      const std::size_t slot = choose_slot(key);
      put(slot, std::move(key), std::move(moved.value), old->efforts()[i]);
    }
    claimed_ += slots::bytes_for(count - before, with_depths);
    budget.give_back(slots::bytes_for(before, with_depths));
  }

  std::unique_ptr<slots> slots_;
  std::atomic<std::uintptr_t> first_entry_{0};
  std::atomic<std::size_t> count_{0};

  // These change with every insertion, so they stay off the cache line that every lookup reads.
  alignas(64) std::size_t size_ = 0;
  std::size_t claimed_ = 0;  ///< bytes
  bool may_grow_ = true;
};

}  // namespace backtrack::detail
