// All that changes during a search: the domains, the propagators' own words, and the queue.
//
// A domain has one of three forms. While its bounds are less than 64 apart it is *small*, and is
// one word. Otherwise it has a bit set among the cells, unless the variable is *wide*, in which
// case it is an *interval*, and only its ends can be removed.
#pragma once

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>
#include "backtrack/detail/cp/kernel/history.hpp"

#include "backtrack/detail/cp/kernel/queue.hpp"
#include "backtrack/detail/cp/kernel/trail.hpp"
#include "backtrack/detail/search/limits.hpp"

namespace backtrack::cp::detail {

using backtrack::detail::search_halted;
using backtrack::detail::shared_limits;

/// A member that removes values returns false if it would leave none. Sets of values are a word
/// `bits`, whose bit i stands for `from + i`.
class store {
 public:
  /// In the plain tree, a variable that starts with more values is wide.
  static constexpr integer most_listed = 1024;
  /// The same for one that needs its holes, as an index does.
  static constexpr integer most_indexed = 1 << 16;

  /// What `undo` goes back to.
  struct mark {
    std::size_t block;
    std::size_t domains;
    std::size_t cells;
  };

  // Building. Nothing may be removed before `start`.

  /// It is wide if it has more values than `listed`.
  variable_id add_variable(integer min, integer max, integer listed = most_listed) {
    const int128 span = int128{max} - min;
    const auto id = static_cast<variable_id>(domains_.size());
    domains_.push_back({min, max, span < 64 ? bits_up_to(clamped(span)) : 0, id});
    const bool wide = span >= listed || (span >= 64 && std::max(-min, max) > largest_moderate);
    bit_set_of_.push_back(wide ? no_bit_set : cells_.size());
    if (!wide && span >= 64) {  // its origin, and then its words with a spare one at each end
      add_cells(1, static_cast<word>(min - 64));
      add_cells(static_cast<std::size_t>(span / 64 + 3), ~word{0});
    }
    return id;
  }

  /// Words for a propagator's own use. Returns the index of the first.
  std::size_t add_cells(std::size_t count, word value) {
    cells_.resize(cells_.size() + count, value);
    return cells_.size() - count;
  }

  /// Cells with the first `count` bits set.
  std::size_t add_full_set(std::size_t count) {
    const std::size_t first = add_cells(count / 64, ~word{0});
    if (count % 64 != 0) add_cells(1, (word{1} << count % 64) - 1);
    return first;
  }

  void reserve_scratch(std::size_t bytes) { scratch_.resize(std::max(bytes, scratch_.size())); }

  void start(std::size_t propagators) { queue_ = propagation_queue{propagators}; }

  /// From now on changes wake these. The table must outlive the store. A copy needs this again
  /// before it changes outside a move.
  void watch(const watch_table& table) {
    watch_starts_ = table.starts.data();
    watchers_ = table.all.data();
    saved_domains_.make_room(1);
  }

  // Reading.

  std::size_t variables() const { return domains_.size(); }
  const domain& operator[](variable_id id) const { return domains_[id]; }
  bool is_wide(variable_id id) const { return bit_set_of_[id] == no_bit_set; }
  bool is_interval(variable_id id) const { return !domains_[id].is_small() && is_wide(id); }

  BACKTRACK_INLINE word values(variable_id id, integer from) const {
    return values_in(domains_[id], from);
  }

  /// Also for an earlier domain, but without the holes that have been made since.
  BACKTRACK_INLINE word values_in(const domain& d, integer from) const {
    return d.is_small() ? shifted(d.bits, d.min - from) : values_of_large(d, from);
  }

  bool contains(variable_id id, integer value) const {
    const domain& d = domains_[id];
    if (value < d.min || value > d.max) return false;
    return d.is_small() ? (d.bits >> (value - d.min) & 1) != 0 : !is_hole(id, value);
  }

  /// For a variable that didn't start small: whether the value has left its bit set, which isn't
  /// kept up once it is small.
  bool is_hole(variable_id id, integer value) const {
    if (is_wide(id)) return false;
    const auto [index, bit] = place_of(id, value);
    return (cells_[index] >> bit & 1) == 0;
  }

  BACKTRACK_INLINE word size(variable_id id) const {
    const domain& d = domains_[id];
    return d.is_small() ? count_bits(d.bits) : size_of_large(d);
  }

  // Removing.

  BACKTRACK_INLINE bool keep_between(variable_id id, integer low, integer high) {
    const domain& d = domains_[id];
    low = std::max(low, d.min);
    high = std::min(high, d.max);
    if (low == d.min && high == d.max) return true;
    if (low > high) return false;
    if (!d.is_small()) return shrink_large(d, low, high);
    return assign(id, low, d.bits >> (low - d.min) & bits_up_to(high - low));
  }

  BACKTRACK_INLINE bool remove(variable_id id, integer value) {
    const domain& d = domains_[id];
    if (value < d.min || value > d.max) return true;
    if (!is_interval(id)) return remove_values(id, value, 1);
    return keep_between(id, d.min + (value == d.min ? 1 : 0), d.max - (value == d.max ? 1 : 0));
  }

  BACKTRACK_INLINE bool remove_values(variable_id id, integer from, word bits) {
    const domain& d = domains_[id];
    if (!d.is_small()) return remove_from_large(d, from, bits);
    const word gone = shifted(bits, from - d.min) & d.bits;
    return gone == 0 || assign(id, d.min, d.bits ^ gone);
  }

  /// Keeps the values that pass `test`. An interval is left alone.
  template <std::predicate<integer> Test>
  bool keep_if(variable_id id, Test test) {
    if (is_interval(id)) return true;
    const integer last = domains_[id].max;
    for (integer from = domains_[id].min;; from += 64) {
      word gone = 0;
      for (word rest = values(id, from); rest != 0; rest &= rest - 1) {
        if (!test(from + lowest_bit(rest))) gone |= rest & -rest;
      }
      if (!remove_values(id, from, gone)) return false;
      if (last - from < 64) return true;
    }
  }

  /// Replaces the domain by some, but not all, of its values.
  BACKTRACK_INLINE bool assign(variable_id id, integer from, word bits) {
    if (bits == 0) return false;
    const int first = lowest_bit(bits);
    change(id, from + first, from + highest_bit(bits), bits >> first);
    return true;
  }

  // The propagators' own memory.

  word cell(std::size_t index) const { return cells_[index]; }

  /// `undo` restores it.
  BACKTRACK_INLINE void set_cell(std::size_t index, word value) {
    saved_cells_.make_room(1);
    saved_cells_.push_if(value != cells_[index] && depth_ > 0, {index, cells_[index]});
    cells_[index] = value;
  }

  /// Cells that `undo` needn't restore, as they change only the speed.
  word* hints(std::size_t first) { return cells_.data() + first; }

  /// For use within one run of a propagator.
  std::byte* scratch() const { return scratch_.data(); }

  // Searching.

  propagation_queue& queue() { return queue_; }

  /// For the propagation that follows. They may be null.
  void heed(const shared_limits* limits) { limits_ = limits; }

  /// A propagator whose run may take long asks this as it goes, and then fails.
  bool is_halted() const { return limits_ != nullptr && limits_->halted_for_good(); }

  /// Whether the memory limit leaves that much for a moment, also to the other threads.
  bool has_room_for(std::size_t bytes) const {
    return bytes <= 4096 || limits_ == nullptr || bytes <= limits_->memory_left() / 4;
  }

  std::size_t heap_bytes() const {
    return heap_bytes_of(domains_) + heap_bytes_of(cells_) + saved_domains_.heap_bytes() +
           saved_cells_.heap_bytes() + queue_.heap_bytes() + heap_bytes_of(bit_set_of_) +
           heap_bytes_of(scratch_);
  }

  /// What it may need besides for its next step of growth.
  std::size_t growth_bytes() const {
    return 2 * saved_cells_.heap_bytes() +
           std::max(4 * heap_bytes_of(domains_), saved_domains_.heap_bytes() / 2);
  }

  BACKTRACK_INLINE mark begin_move() {
    ++depth_;
    saved_domains_.make_room(domains_.size() + 1);
    return {saved_domains_.place(), saved_domains_.block().size(), saved_cells_.size()};
  }

  /// The domains that the latest move has changed, as they were.
  std::span<const domain> changed_since(mark start) const {
    return saved_domains_.block().since(start.domains);
  }

  /// Of the latest move.
  BACKTRACK_INLINE void undo(mark start) {
    --depth_;
    saved_domains_.return_to(start.block);
    saved_domains_.block().rewind(
        start.domains, [all = domains_.data()](const domain& old) { all[old.id] = old; });
    saved_cells_.rewind(
        start.cells, [all = cells_.data()](const saved_cell& old) { all[old.index] = old.value; });
  }

  // Learning. `begin_move` and `undo` then see only to the cells.

  /// From now on changes go into `log`, which must outlive the store.
  void record_in(history& log) {
    history_ = &log;
    log.root = domains_;
  }

  bool learns() const { return history_ != nullptr; }

  /// For a variable that has had two values since it was made. It is the commonest change.
  BACKTRACK_INLINE void fix_two_valued(variable_id id, bool takes_higher) {
    domain& d = domains_[id];
    history_->changes.push_back({d, history_->why, history_->level, 0, 0, 1});
    const integer value = d.min + (takes_higher ? 1 : 0);
    d = {value, value, 1, id, history_->now() - 1};
    wake(id, static_cast<std::size_t>(event::fixed));
  }

  /// Takes back the changes from `time` on.
  void rewind(std::uint32_t time) {
    for (std::vector<detail::change>& all = history_->changes; all.size() > time; all.pop_back()) {
      domains_[all.back().before.id] = all.back().before;
      if (all.back().hole != 0) history_->all_holes.pop_back();
    }
  }

  /// Makes the present domains those of the root.
  void forget_history() {
    for (const detail::change& each : std::span{history_->changes}.subspan(1)) {
      domains_[each.before.id].saved_at = 0;
      history_->root[each.before.id] = domains_[each.before.id];
    }
    history_->changes.resize(1);
    history_->all_holes.resize(1);
  }

 private:
  static constexpr std::size_t no_bit_set = ~std::size_t{0};

  struct saved_cell {
    std::size_t index = 0;
    word value = 0;
  };

  BACKTRACK_INLINE void change(variable_id id, integer min, integer max, word bits) {
    domain& d = domains_[id];
    std::uint32_t stamp = depth_;
    if (history_ == nullptr) [[likely]] {
      saved_domains_.block().push_if(d.saved_at != depth_, d);
    } else {
      stamp = record(d);
    }
    const std::size_t kind = (min > d.min || max < d.max ? 1U : 0U) + (bits == 1 ? 1U : 0U);
    d = {min, max, bits, id, stamp};
    wake(id, kind);
  }

  BACKTRACK_INLINE void wake(variable_id id, std::size_t kind) {
    const watchers* const end = watchers_ + watch_starts_[id + 1];
    for (const watchers* some = watchers_ + watch_starts_[id]; some != end; ++some)
      queue_.add(some->word_index, some->woken_by[kind]);
  }

  BACKTRACK_NOINLINE std::uint32_t record(const domain& d) { return history_->record(d); }

  /// The cell that has `value` of a bit set, and the bit in it.
  std::pair<std::size_t, int> place_of(variable_id id, integer value) const {
    const std::size_t origin = bit_set_of_[id];
    const word distance = static_cast<word>(value) - cells_[origin];
    return {origin + 1 + distance / 64, static_cast<int>(distance % 64)};
  }

  word values_of_large(const domain& d, integer from) const {
    if (from > d.max || int128{from} + 63 < d.min) return 0;
    const word within = ~word{0} << (std::max(d.min, from) - from) &
                        bits_up_to(clamped(std::min<int128>(int128{d.max} - from, 63)));
    if (is_wide(d.id)) return within;
    const auto [index, bit] = place_of(d.id, from);
    return within & (cells_[index] >> bit | cells_[index + 1] << 1 << (63 - bit));
  }

  BACKTRACK_NOINLINE word size_of_large(const domain& d) const {
    if (is_wide(d.id)) return static_cast<word>(d.max) - static_cast<word>(d.min) + 1;
    word size = 0;
    for (integer from = d.min; from <= d.max; from += 64) size += count_bits(values(d.id, from));
    return size;
  }

  /// Moves the bounds to the nearest values within these.
  BACKTRACK_NOINLINE bool shrink_large(const domain& d, integer low, integer high) {
    if (!is_wide(d.id)) {
      while (low <= high && values_of_large(d, low) == 0) low += 64;
      if (low <= high) low += lowest_bit(values_of_large(d, low));
      if (low > high) return false;
      while (values_of_large(d, high - 63) == 0) high -= 64;
      high += highest_bit(values_of_large(d, high - 63)) - 63;
    }
    const bool small = int128{high} - low < 64;
    change(d.id, low, high, small ? values_of_large(d, low) & bits_up_to(high - low) : 0);
    return true;
  }

  BACKTRACK_NOINLINE bool remove_from_large(const domain& d, integer from, word bits) {
    bits &= values_of_large(d, from);
    if (bits == 0) return true;
    if (!is_wide(d.id)) {
      if (history_ != nullptr) {
        history_->hole = static_cast<std::uint32_t>(history_->all_holes.size());
        history_->all_holes.push_back({from, bits});
      }
      const auto [index, bit] = place_of(d.id, from);
      set_cell(index, cells_[index] & ~(bits << bit));
      set_cell(index + 1, cells_[index + 1] & ~(bits >> 1 >> (63 - bit)));
      return shrink_large(d, d.min, d.max);
    }
    const int at_min = std::countr_one(shifted(bits, from - d.min));
    const int at_max = std::countl_one(shifted(bits, from + 63 - d.max));
    return keep_between(d.id, d.min + at_min, d.max - at_max) &&
           (!d.is_small() || remove_values(d.id, from, bits));
  }

  std::vector<domain> domains_;
  std::vector<word> cells_;
  blocked_trail<domain> saved_domains_;
  trail<saved_cell> saved_cells_;
  std::uint32_t depth_ = 0;
  history* history_ = nullptr;
  propagation_queue queue_;
  const shared_limits* limits_ = nullptr;
  const std::size_t* watch_starts_ = nullptr;
  const watchers* watchers_ = nullptr;
  std::vector<std::size_t> bit_set_of_;  ///< by variable: its first cell
  mutable std::vector<std::byte> scratch_;
};

}  // namespace backtrack::cp::detail
