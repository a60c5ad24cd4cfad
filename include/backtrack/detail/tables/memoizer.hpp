// Fills the transposition table from a walker's events.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <utility>
#include <vector>

#include "backtrack/detail/problem/children.hpp"
#include "backtrack/detail/tables/transposition_table.hpp"

namespace backtrack::detail {

/// One walker's side of the transposition table: the subtrees that it has entered and not yet left.
/// Only whole ones get stored, since no replayed node is entered, and none that a split has divided
/// is left.
template <has_key P, table_value Value>
class memoizer {
  struct open_subtree {
    typename transposition_table<P, Value>::key key;
    Value value;
    std::uint64_t entered;
  };

 public:
  /// What it spends on each depth, allowing for a vector's growth.
  static constexpr std::size_t bytes_per_depth = 2 * sizeof(open_subtree);

  explicit memoizer(transposition_table<P, Value>& known) : table_{known} {}

  /// For the start of a piece.
  void clear() { std::vector<open_subtree>{}.swap(open_); }

  /// Looks up what is below `state`. If it is known, and `accept(value)` agrees, that counts as
  /// found and the result is true. Otherwise the subtree is open until `leave`.
  template <std::predicate<const Value&> Accept>
  bool recall(const state_t<P>& state, std::size_t depth, Accept accept) {
    auto key = table_.key_of(state, depth);
    ++lookups_;
    const auto take = [&](const Value& known) { return accept(known) && (add(known), true); };
    if (table_.find(key, take)) return true;
    open_.push_back({std::move(key), {}, lookups_});
    if constexpr (is_cheap) {
      if (table_.is_large()) prefetch_children(state, depth + 1);
    }
    return false;
  }

  /// Counts something found in the innermost open subtree.
  void add([[maybe_unused]] const Value& found) {
    if constexpr (adds_up) {
      if (!open_.empty()) open_.back().value += found;
    }
  }

  /// What has been found in the innermost open subtree, if there is one.
  Value* innermost() { return open_.empty() ? nullptr : &open_.back().value; }

  void leave() {
    if (open_.empty()) return;
    open_subtree& done = open_.back();
    if constexpr (adds_up) {
      if (open_.size() > 1) open_[open_.size() - 2].value += done.value;
    }
    table_.insert(std::move(done.key), std::move(done.value), lookups_ - done.entered);
    open_.pop_back();
  }

 private:
  /// If not, the worker sets the `innermost` value before it leaves.
  static constexpr bool adds_up = requires(Value& whole, const Value& part) { whole += part; };

  /// Whether making a child and its key twice surely costs less than waiting for memory once.
  static constexpr bool is_cheap =
      std::is_trivially_copyable_v<state_t<P>> && sizeof(state_t<P>) <= 32 &&
      std::is_trivially_destructible_v<key_t<P>> && candidate_list<P>::can_peek;

  /// The lookups for the children then wait for memory together, and not one after another.
  void prefetch_children(const state_t<P>& parent, std::size_t depth) {
    const P& p = table_.subject();
    for (const move_t<P> move : p.candidates(parent)) {
      if (table_.halted()) return;
      if (const auto child = child_by(p, parent, move); child && !is_final(p, *child))
        table_.prefetch(table_.key_of(*child, depth));
    }
  }

  transposition_table<P, Value>& table_;
  std::vector<open_subtree> open_;
  std::uint64_t lookups_ = 0;
};

}  // namespace backtrack::detail
