// A hash table that grows while the memory limit allows, and then forgets what was cheapest to
// find.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <new>
#include <utility>
#include <vector>

#include "backtrack/detail/engines/controls.hpp"
#include "backtrack/detail/questions/slot_memory.hpp"

namespace backtrack::detail {

template <class Value>
concept table_value = std::semiregular<Value> && requires(Value& sum, const Value& part) {
  sum += part;
  { part.heap_bytes() } -> std::same_as<std::size_t>;
};

/// What a subtree is filed under. `depth` is 0 unless there is a depth limit.
template <std::copyable Key>
struct table_key {
  Key key;
  std::size_t depth;
  std::uint64_t hash;
};

/// Open addressing with a bounded window, so a poor hash costs entries and never time. `Hash` gives
/// a key's `table_key::hash` again when the table grows. For one thread at a time.
template <std::copyable Key, table_value Value, std::invocable<const Key&, std::size_t> Hash>
class table {
 public:
  table() = default;
  table(const table&) = delete;
  table& operator=(const table&) = delete;
  ~table() { destroy_entries(); }

  const Value* find(const table_key<Key>& wanted) const {
    if (size_ == 0) return nullptr;
    __builtin_prefetch(&slots()[place(wanted.hash, 0)]);  // while the tag is still on its way
    for (std::size_t probe = 0; probe < window; ++probe) {
      const std::size_t i = place(wanted.hash, probe);
      if (holds(i, wanted)) return &slots()[i].value;
      if (tags_[i] == vacant) break;
    }
    return nullptr;
  }

  /// Always finds room for the new entry, if there is any room at all: the latest is the likeliest
  /// to be asked for. `effort` is the logarithm of what it cost. It leaves `spare` bytes unclaimed.
  void insert(table_key<Key>&& key, Value&& value, std::uint8_t effort, controls& shared,
              std::size_t spare) {
    if (size_ * 8 >= tags_.size() * 5) grow(shared, spare);
    if (tags_.empty()) return;
    const std::size_t i = choose_slot(key);
    const std::size_t freed = tags_[i] == vacant ? 0 : slots()[i].value.heap_bytes();
    if (const std::size_t needed = value.heap_bytes(); needed > freed) {
      if (!shared.claim_memory(needed - freed, spare / 2)) return;
      claimed_ += needed - freed;
    }
    put(i, std::move(key), std::move(value), effort);
  }

  /// Gives all memory back. Says whether there was any.
  bool release(controls& shared) {
    table empty;
    swap(empty);
    shared.return_memory(empty.claimed_);
    return empty.claimed_ > 0;
  }

 private:
  struct entry {
    Key key;
    [[no_unique_address]] Value value;
  };

  static constexpr std::size_t window = 32;
  static constexpr std::uint8_t vacant = 0;

  static std::uint8_t tag_of(std::uint64_t hash) {
    return static_cast<std::uint8_t>(hash >> 48 | 1);
  }
  std::size_t place(std::uint64_t hash, std::size_t probe) const {
    return (hash + probe) & (tags_.size() - 1);
  }
  entry* slots() const { return static_cast<entry*>(memory_.get()); }
  std::size_t depth_at(std::size_t i) const { return depths_.empty() ? 0 : depths_[i]; }

  bool holds(std::size_t i, const table_key<Key>& key) const {
    return tags_[i] == tag_of(key.hash) && slots()[i].key == key.key && depth_at(i) == key.depth;
  }

  /// The slot with this key, or a vacant one, or the cheapest in the window.
  std::size_t choose_slot(const table_key<Key>& key) const {
    for (std::size_t probe = 0; probe < window; ++probe) {
      const std::size_t i = place(key.hash, probe);
      if (tags_[i] == vacant || holds(i, key)) return i;
    }
    std::size_t cheapest = place(key.hash, 0);
    for (std::size_t probe = 1; probe < window; ++probe) {
      if (efforts_[place(key.hash, probe)] < efforts_[cheapest]) cheapest = place(key.hash, probe);
    }
    return cheapest;
  }

  void put(std::size_t i, table_key<Key>&& key, Value&& value, std::uint8_t effort) {
    if (tags_[i] == vacant) {
      ::new (static_cast<void*>(&slots()[i])) entry{std::move(key.key), std::move(value)};
      ++size_;
    } else {
      slots()[i] = {std::move(key.key), std::move(value)};
    }
    tags_[i] = tag_of(key.hash);
    efforts_[i] = effort;
    if (!depths_.empty()) depths_[i] = key.depth;
  }

  [[gnu::noinline]] void grow(controls& shared, std::size_t spare) {
    const bool with_depths = shared.depth_limit() != open_end;
    const std::size_t slot_bytes = sizeof(entry) + 2 + (with_depths ? sizeof(std::size_t) : 0);
    const std::size_t count = tags_.empty() ? 4 : 2 * tags_.size();
    if (!shared.claim_memory(count * slot_bytes, spare)) return;
    table old;
    old.memory_ = {count * sizeof(entry), alignof(entry)};
    old.efforts_.resize(count);
    old.depths_.resize(with_depths ? count : 0);
    old.tags_.resize(count);
    swap(old);
    claimed_ = old.claimed_ + count * slot_bytes;
    // Moving a large table takes longer than a halted search may.
    for (std::size_t i = 0; i < old.tags_.size() && !shared.halted(); ++i) {
      if (old.tags_[i] == vacant) continue;
      entry& moved = old.slots()[i];
      const std::uint64_t hash = Hash{}(moved.key, old.depth_at(i));
      table_key<Key> key{std::move(moved.key), old.depth_at(i), hash};
      const std::size_t slot = choose_slot(key);
      put(slot, std::move(key), std::move(moved.value), old.efforts_[i]);
    }
    claimed_ -= old.tags_.size() * slot_bytes;
    shared.return_memory(old.tags_.size() * slot_bytes);
  }

  void swap(table& other) noexcept {
    std::swap(memory_, other.memory_);
    tags_.swap(other.tags_);
    efforts_.swap(other.efforts_);
    depths_.swap(other.depths_);
    std::swap(size_, other.size_);
    std::swap(claimed_, other.claimed_);
  }

  void destroy_entries() {
    for (std::size_t i = 0; i < tags_.size(); ++i) {
      if (tags_[i] != vacant) std::destroy_at(&slots()[i]);
    }
  }

  slot_memory memory_;
  std::vector<std::uint8_t> tags_;  ///< `vacant`, or some bits of the hash
  std::vector<std::uint8_t> efforts_;
  std::vector<std::size_t> depths_;
  std::size_t size_ = 0;
  std::size_t claimed_ = 0;  ///< bytes
};

}  // namespace backtrack::detail
