// The storage of a hash table.
#pragma once

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <new>
#include <utility>
#include <vector>

#include "backtrack/detail/platform/huge_pages.hpp"

namespace backtrack::detail {

template <class Value>
concept table_value = std::semiregular<Value> && requires(const Value& value) {
  { value.heap_bytes() } -> std::same_as<std::size_t>;
};

/// What a subtree is filed under. `depth` is 0 unless there is a depth limit.
template <std::copyable Key>
struct table_key {
  Key key;
  std::size_t depth;
  std::uint64_t hash;
};

/// The slots of a table, a power of two of them, with each of their parts in an array of its own:
/// a search reads only tags until one matches.
template <std::copyable Key, table_value Value>
class slot_array {
 public:
  struct entry {
    Key key;
    [[no_unique_address]] Value value;
  };

  static constexpr std::uint8_t vacant = 0;

  static constexpr std::size_t bytes_for(std::size_t count, bool with_depths) {
    return count * (sizeof(entry) + 2 + (with_depths ? sizeof(std::size_t) : 0));
  }

  slot_array(std::size_t count, bool with_depths)
      : memory_{allocate_table(bytes_for(count, false), alignof(entry))},
        count_{count},
        depths_(with_depths ? count : 0) {
    std::fill_n(tags(), count, vacant);
  }
  slot_array(const slot_array&) = delete;
  slot_array& operator=(const slot_array&) = delete;
  ~slot_array() {
    for (std::size_t i = 0; i < count_; ++i) {
      if (tags()[i] != vacant) std::destroy_at(&entries()[i]);
    }
  }

  std::size_t count() const { return count_; }
  entry* entries() const { return static_cast<entry*>(memory_.get()); }

  /// `vacant`, or some bits of the hash.
  std::uint8_t* tags() const { return reinterpret_cast<std::uint8_t*>(entries() + count_); }
  std::uint8_t* efforts() const { return tags() + count_; }
  std::size_t depth(std::size_t i) const { return depths_.empty() ? 0 : depths_[i]; }

  /// Returns whether the slot was vacant.
  bool put(std::size_t i, std::uint8_t tag, table_key<Key>&& key, Value&& value,
           std::uint8_t effort) {
    const bool was_vacant = tags()[i] == vacant;
    if (was_vacant) {
      ::new (static_cast<void*>(&entries()[i])) entry{std::move(key.key), std::move(value)};
    } else {
      entries()[i] = {std::move(key.key), std::move(value)};
    }
    tags()[i] = tag;
    efforts()[i] = effort;
    if (!depths_.empty()) depths_[i] = key.depth;
    return was_vacant;
  }

 private:
  table_memory memory_;
  std::size_t count_;
  std::vector<std::size_t> depths_;
};

}  // namespace backtrack::detail
