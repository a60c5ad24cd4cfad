// The candidates of one node, kept alive while the search is below it.
#pragma once

#include <cstddef>
#include <iterator>
#include <optional>
#include <type_traits>

#include "backtrack/bits.hpp"
#include "backtrack/detail/support/iteration.hpp"
#include "backtrack/problem.hpp"

namespace backtrack::detail {

/// For a `go_on` that never gives up.
struct always {
  constexpr bool operator()() const { return true; }
};

/// Holds a range and a place in it. Its iterator may point into it, so it never moves.
template <problem P>
class candidate_list {
  using range = candidates_t<P>;
  using iterator = iterator_of<range>;
  using sentinel = sentinel_of<range>;

  static constexpr bool is_mask = mask_range<std::remove_cvref_t<range>>;
  static constexpr bool is_sized = !is_mask && requires(range& r) { std::size(r); };
  static constexpr bool fits_registers =
      std::is_trivially_copyable_v<iterator> && std::copyable<iterator> && sizeof(iterator) <= 16;

 public:
  /// Whether `skip_to` takes constant time.
  static constexpr bool can_jump = is_sized && std::random_access_iterator<iterator>;

  /// The place in the list as a loop variable: the iterator itself if the compiler can keep it in
  /// registers, or else nothing. `save` writes it back.
  using cursor = std::conditional_t<fits_registers, iterator, unknown>;

  BACKTRACK_INLINE candidate_list(const P& p, const state_t<P>& state)
      : range_(p.candidates(state)),
        width_{measure()},
        next_(detail::begin_of(range_)),
        end_(detail::end_of(range_)) {}
  candidate_list(const candidate_list&) = delete;
  candidate_list& operator=(const candidate_list&) = delete;

  cursor load() const {
    if constexpr (fits_registers) {
      return next_;
    } else {
      return {};
    }
  }
  void save(const cursor& at) {
    if constexpr (fits_registers) next_ = at;
  }

  BACKTRACK_INLINE bool has_move(cursor& at) {
    if constexpr (is_mask) {
      return at != iterator{};
    } else {
      return static_cast<bool>(current(at) != end_);
    }
  }
  BACKTRACK_INLINE move_t<P> move(cursor& at) { return *current(at); }
  BACKTRACK_INLINE void advance(cursor& at) { ++current(at); }

  /// The candidate at the saved place, unless that is the end.
  std::optional<move_t<P>> current_move() {
    cursor at = load();
    if (!has_move(at)) return std::nullopt;
    return std::optional<move_t<P>>{std::in_place, move(at)};
  }

  /// Whether a candidate follows the one at `at`. Only a mask can tell without side effects.
  static constexpr bool can_peek = is_mask;
  BACKTRACK_INLINE static bool has_next(cursor at)
    requires can_peek
  {
    return ++at != iterator{};
  }

  /// Goes from the first candidate to number `index`, or to the end if there are fewer. Gives up,
  /// and returns false, once `go_on` does.
  template <std::predicate GoOn = always>
  bool skip_to(std::size_t index, GoOn go_on = {}) {
    if constexpr (can_jump) {
      next_ += static_cast<std::iter_difference_t<iterator>>(index < width_ ? index : width_);
    } else {
      for (; index > 0 && next_ != end_; --index, (void)++next_) {
        if (!go_on()) return false;
      }
    }
    return true;
  }

  /// The number of candidates, or `open_end`. Doesn't touch a range that may point into the state.
  std::size_t width() const {
    if constexpr (is_mask) {
      return range_.size();
    } else if constexpr (is_sized) {
      return width_;
    } else {
      return open_end;
    }
  }

 private:
  BACKTRACK_INLINE iterator& current(cursor& at) {
    if constexpr (fits_registers) {
      return at;
    } else {
      return next_;
    }
  }

  BACKTRACK_INLINE auto measure() {
    if constexpr (is_sized) {
      return static_cast<std::size_t>(std::size(range_));
    } else {
      return unknown{};
    }
  }

  range range_;
  [[no_unique_address]] std::conditional_t<is_sized, std::size_t, unknown> width_;
  iterator next_;
  sentinel end_;
};

}  // namespace backtrack::detail
