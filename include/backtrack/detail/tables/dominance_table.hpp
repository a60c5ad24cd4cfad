// States of which none dominates another.
#pragma once

#include <algorithm>
#include <bit>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "backtrack/detail/problem/members.hpp"
#include "backtrack/detail/search/limited_memory.hpp"

namespace backtrack::detail {

/// Entries are numbered in 32 bits, which memory runs out before.
using entry_id = std::uint32_t;
inline constexpr entry_id no_entry = ~entry_id{0};

/// `Entry` has the member `state`, and `may_replace(other)`, which says whether dominance may be
/// used between the two. Without dominance in the problem, all states are kept.
template <problem P, std::movable Entry>
class dominance_table {
 public:
  /// With `reuses_ids`, the place of an entry that is dropped goes to a later one.
  dominance_table(const P& p, limited_memory& memory, bool reuses_ids)
      : problem_{p},
        limits_{memory.limits},
        blocks_{&memory},
        buckets_{&memory},
        reuses_ids_{reuses_ids} {}

  static std::uint32_t hash_of([[maybe_unused]] const P& p,
                               [[maybe_unused]] const state_t<P>& state) {
    if constexpr (has_dominance<P>)
      return static_cast<std::uint32_t>(
          mix64(boost::hash<dominance_key_t<P>>{}(p.dominance_key(state))));
    return 0;
  }

  void prefetch(std::uint32_t hash) const {
    if (!buckets_.empty()) prefetch_address(&buckets_[hash & (buckets_.size() - 1)]);
  }

  /// Adds `added` and drops what it dominates, unless it is dominated itself. So of two that
  /// dominate each other, the earlier stays.
  std::optional<entry_id> add(Entry&& added, [[maybe_unused]] std::uint32_t hash) {
    if constexpr (has_dominance<P>) {
      if (4 * buckets_used_ >= buckets_.size()) grow();
      bucket& home = bucket_for(added.state, hash);
      for (entry_id id = home.first; id != no_entry; id = at(id).next) {
        if (dominates(at(id).entry, added)) return std::nullopt;
      }
      buckets_used_ += home.first == no_entry ? 1 : 0;
      for (entry_id* link = &home.first; *link != no_entry;) {
        slot& other = at(*link);
        if (dominates(added, other.entry)) {
          drop(std::exchange(*link, other.next));
        } else {
          link = &other.next;
        }
      }
      home = {hash, store(std::move(added), home.first)};
      return home.first;
    } else {
      return store(std::move(added), no_entry);
    }
  }

  Entry& operator[](entry_id id) { return at(id).entry; }
  bool is_dropped(entry_id id) { return at(id).dropped; }

  /// Of the entries that are not dropped.
  std::size_t size() const { return size_; }

  template <std::invocable<Entry&> Use>
  void for_each(Use use) {
    for (entry_id id = 0; id < used_; ++id) {
      throw_if_halted(limits_);
      if (slot& each = at(id); !each.dropped) use(each.entry);
    }
  }

  /// Drops each entry for which `unwanted` is true.
  template <std::predicate<const Entry&> Unwanted>
  void drop_if(Unwanted unwanted) {
    clear_buckets();
    for (entry_id id = 0; id < used_; ++id) {
      throw_if_halted(limits_);
      slot& each = at(id);
      if (each.dropped) continue;
      if (unwanted(std::as_const(each.entry))) {
        drop(id);
      } else if constexpr (has_dominance<P>) {
        const std::uint32_t hash = hash_of(problem_, each.entry.state);
        bucket& home = bucket_for(each.entry.state, hash);
        buckets_used_ += home.first == no_entry ? 1 : 0;
        each.next = std::exchange(home, {hash, id}).first;
      }
    }
  }

  /// Keeps the memory, and the old entries until new ones take their places. The buckets shrink
  /// with their use, so that clearing them stays cheap.
  void clear() {
    if (buckets_.size() > 64 && std::size_t{32} * used_ < buckets_.size())
      buckets_.resize(buckets_.size() / 4);
    clear_buckets();
    used_ = 0;
    first_free_ = no_entry;
    size_ = 0;
  }

 private:
  struct slot {
    slot(Entry&& made, entry_id after) : entry{std::move(made)}, next{after} {}

    Entry entry;
    entry_id next;  ///< with the same key, or else the next that is free
    bool dropped = false;
  };

  /// The entries with one key. Keys are not stored, since a state gives its own.
  struct bucket {
    std::uint32_t hash = 0;
    entry_id first = no_entry;
  };

  static constexpr std::size_t block_size = std::bit_ceil(2048 / sizeof(slot));

  slot& at(entry_id id) { return blocks_[id / block_size][id % block_size]; }

  bool dominates(const Entry& a, const Entry& b) const {
    return a.may_replace(b) && problem_.dominates(a.state, b.state);
  }

  bucket& bucket_for(const state_t<P>& state, std::uint32_t hash) {
    for (std::size_t i = hash;; ++i) {
      bucket& each = buckets_[i & (buckets_.size() - 1)];
      if (each.first == no_entry) return each;
      if (each.hash == hash && problem_.dominance_key(std::as_const(at(each.first).entry.state)) ==
                                   problem_.dominance_key(state))
        return each;
    }
  }

  entry_id store(Entry&& added, entry_id next) {
    ++size_;
    if (used_ == no_entry / 2) limits_.halt(outcome::memory_limit);
    if (first_free_ == no_entry && used_ == places_) {
      if (places_ % block_size == 0) blocks_.emplace_back().reserve(block_size);
      blocks_.back().emplace_back(std::move(added), next);
      ++places_;
      return used_++;
    }
    const bool is_free = first_free_ != no_entry;
    const entry_id id = is_free ? first_free_ : used_++;
    slot& reused = at(id);
    if (is_free) first_free_ = reused.next;
    reused.entry = std::move(added);  // a whole slot would be built on the stack first
    reused.next = next;
    reused.dropped = false;
    return id;
  }

  void drop(entry_id id) {
    --size_;
    at(id).dropped = true;
    if (reuses_ids_) at(id).next = std::exchange(first_free_, id);
  }

  void clear_buckets() {
    std::fill(buckets_.begin(), buckets_.end(), bucket{});
    buckets_used_ = 0;
  }

  BACKTRACK_NOINLINE void grow() {
    std::pmr::vector<bucket> old(std::max<std::size_t>(16, 2 * buckets_.size()),
                                 buckets_.get_allocator());
    old.swap(buckets_);
    for (const bucket& moved : old) {
      throw_if_halted(limits_);
      if (moved.first == no_entry) continue;
      std::size_t i = moved.hash;
      while (buckets_[i & (buckets_.size() - 1)].first != no_entry) ++i;
      buckets_[i & (buckets_.size() - 1)] = moved;
    }
  }

  const P& problem_;
  shared_limits& limits_;
  std::pmr::vector<std::pmr::vector<slot>> blocks_;  ///< like a deque, but indexed by shifts
  std::pmr::vector<bucket> buckets_;                 ///< a power of two, with open addressing
  std::size_t buckets_used_ = 0;
  std::size_t size_ = 0;
  entry_id places_ = 0;  ///< in all blocks
  entry_id used_ = 0;    ///< of those
  entry_id first_free_ = no_entry;
  bool reuses_ids_;
};

}  // namespace backtrack::detail
