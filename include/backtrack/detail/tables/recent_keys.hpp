// The keys that a breadth-first search has met. It compares a key with recent ones above all, so
// they lie in the order in which they came, and the oldest are forgotten first.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <memory_resource>
#include <span>
#include <utility>
#include <vector>
#include "backtrack/detail/search/limited_memory.hpp"
#include "backtrack/detail/tables/transposition_table.hpp"

namespace backtrack::detail {

template <has_key P>
class recent_keys {
 public:
  /// It keeps to about `most_bytes`.
  recent_keys(limited_memory& memory, std::size_t most_bytes)
      : limits_{memory.limits},
        keys_{&memory},
        slots_{&memory},
        most_keys_{std::bit_floor(std::clamp<std::size_t>(
            most_bytes / (3 * sizeof(stored) / 2 + 4 * sizeof(slot)), 2, 1U << 30))} {}

  /// Returns whether it is new. Throws `search_halted` if there is no room for the keys of three
  /// depths, or the hash is very poor.
  BACKTRACK_INLINE bool insert(key_t<P>&& key) {
    if (2 * keys_.size() == slots_.size()) [[unlikely]]
      make_room();
    const auto hash = static_cast<std::uint32_t>(key_hasher<P>{}(key, 0));
    for (std::size_t probe = 0; probe < 1024; ++probe) {
      slot& here = slots_[(hash + probe) & (slots_.size() - 1)];
      if (here.number == 0) {
        keys_.push_back({std::move(key)});
        here = {hash, static_cast<std::uint32_t>(keys_.size())};
        return true;
      }
      if (here.hash == hash && keys_[here.number - 1].key == key) return false;
    }
    limits_.run_out_of_memory();
  }

  std::size_t size() const { return keys_.size(); }
  const key_t<P>& latest() const { return keys_.back().key; }

  /// Its place among those that it still has, or `open_end`. It must have some.
  BACKTRACK_INLINE std::size_t number_of(const key_t<P>& key) const {
    const auto hash = static_cast<std::uint32_t>(key_hasher<P>{}(key, 0));
    for (std::size_t place = hash;; ++place) {
      const slot& here = slots_[place & (slots_.size() - 1)];
      if (here.number == 0) return open_end;
      if (here.hash == hash && keys_[here.number - 1].key == key) return here.number - 1;
    }
  }

  /// Those that come from now on are one move deeper.
  void begin_depth() { starts_ = {starts_[1], starts_[2], keys_.size()}; }

 private:
  struct stored {
    key_t<P> key;
  };

  struct slot {
    std::uint32_t hash = 0;
    std::uint32_t number = 0;  ///< of its key, from 1
  };

  /// Where each move can be taken back, no move leads to a key from before the last three depths.
  BACKTRACK_NOINLINE void make_room() {
    const bool grows = keys_.size() < most_keys_;
    const std::size_t forgotten = grows ? 0 : std::min(starts_[0], keys_.size() / 2);
    if (!grows && forgotten <= keys_.size() / 16) limits_.run_out_of_memory();
    keys_.erase(keys_.begin(), keys_.begin() + static_cast<std::ptrdiff_t>(forgotten));
    for (std::size_t& start : starts_) start -= forgotten;
    const std::size_t count =
        grows ? std::min(2 * most_keys_, std::max<std::size_t>(
                                             64, slots_.size() * (slots_.size() < 1 << 16 ? 4 : 2)))
              : slots_.size();
    keys_.reserve(count / 2);
    std::pmr::vector<slot> fresh(count, slots_.get_allocator());
    std::size_t kept = 0;  // without a branch, which would be mispredicted
    for (const slot each : slots_) {
      slots_[kept] = each;
      kept += each.number > forgotten ? 1 : 0;
    }
    for (const auto [hash, number] : std::span{slots_}.first(kept)) {
      std::size_t place = hash;
      while (fresh[place & (count - 1)].number != 0) ++place;
      fresh[place & (count - 1)] = {hash, static_cast<std::uint32_t>(number - forgotten)};
    }
    slots_ = std::move(fresh);
  }

  shared_limits& limits_;
  std::pmr::vector<stored> keys_;
  std::pmr::vector<slot> slots_;
  std::size_t most_keys_;
  std::array<std::size_t, 3> starts_{};  ///< of the last three depths
};

}  // namespace backtrack::detail
