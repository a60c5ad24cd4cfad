// What is known of the subtrees below keys, shared by all threads of a search.
#pragma once

#include <algorithm>
#include <atomic>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <mutex>
#include <utility>
#include <vector>

#include "backtrack/detail/engines/controls.hpp"
#include "backtrack/detail/model/members.hpp"
#include "backtrack/detail/questions/table.hpp"

namespace backtrack::detail {

/// Several tables, chosen by the hash. Each has its own lock and grows on its own, so growing needs
/// little memory to spare and holds up few threads.
template <has_key P, table_value Value>
class cache {
 public:
  using key = table_key<key_t<P>>;

  /// It leaves an eighth of the memory limit for the stacks.
  cache(const P& p, controls& shared, std::size_t memory_limit)
      : problem_{p},
        shared_{shared},
        spare_{memory_limit / 8},
        parts_(std::bit_floor(std::clamp<std::size_t>(memory_limit >> 20, 1, 32))) {}

  /// Until this is called it takes no locks.
  void share() { shared_by_threads_ = true; }

  key key_of(const state_t<P>& state, std::size_t depth) const {
    key made{problem_.key(state), shared_.depth_limit() == open_end ? 0 : depth, 0};
    made.hash = hasher{}(made.key, made.depth);
    return made;
  }

  /// Copies what is known below `wanted` to `value`, and says whether anything is.
  bool find(const key& wanted, Value& value) {
    part& home = part_for(wanted);
    const std::unique_lock lock = hold(home);
    const Value* const found = home.entries.find(wanted);
    if (found != nullptr) value = *found;
    return found != nullptr;
  }

  /// `nodes` is what it took to find `value`.
  void insert(key&& where, Value&& value, std::uint64_t nodes) {
    part& home = part_for(where);
    const std::unique_lock lock = hold(home);
    const auto effort = static_cast<std::uint8_t>(std::bit_width(nodes));
    home.entries.insert(std::move(where), std::move(value), effort, shared_, spare_);
  }

  /// Frees all memory, and leaves more for the stacks from now on. Says whether there was any.
  bool shed() {
    spare_ = std::min(spare_ * 2 + 1024, open_end / 4);
    bool freed = false;
    for (part& each : parts_) {
      const std::unique_lock lock = hold(each);
      freed |= each.entries.release(shared_);
    }
    return freed;
  }

 private:
  struct hasher {
    std::uint64_t operator()(const key_t<P>& value, std::size_t depth) const {
      return scramble(hash_of<P>(value) + depth * 0x9e3779b97f4a7c15);
    }
  };

  struct alignas(64) part {
    table<key_t<P>, Value, hasher> entries;
    alignas(64) std::mutex mutex;
  };

  part& part_for(const key& wanted) { return parts_[wanted.hash >> 58 & (parts_.size() - 1)]; }

  std::unique_lock<std::mutex> hold(part& home) const {
    return shared_by_threads_ ? std::unique_lock{home.mutex} : std::unique_lock<std::mutex>{};
  }

  const P& problem_;
  controls& shared_;
  std::atomic<std::size_t> spare_;
  bool shared_by_threads_ = false;
  std::vector<part> parts_;
};

}  // namespace backtrack::detail
