// numbers[index] for the solver, where the result is a cost and only its bounds matter. With the
// places sorted by their numbers, it looks only at the two ends.
#pragma once

#include <algorithm>
#include <cstddef>
#include <span>
#include <utility>
#include <vector>

#include "backtrack/detail/cp/kernel/propagator.hpp"

namespace backtrack::cp::detail {

class sorted_lookup final : public propagator {
 public:
  /// A value of the index, and the result that it gives.
  struct item {
    integer number;
    integer place;

    auto operator<=>(const item&) const = default;
  };

  /// The index is not wide, `s` is at its root, and there is an item for each of its values.
  sorted_lookup(store& s, std::vector<item> items, view index, view result)
      : items_{std::move(items)},
        numbers_(static_cast<std::size_t>(index.max(s) - index.min(s)) + 1),
        origin_{index.min(s)},
        index_{index},
        result_{result},
        first_{s.add_cells(1, 0)} {
    std::ranges::sort(items_);
    std::erase_if(items_, [&](const item& each) { return !index.contains(s, each.place); });
    for (const item& each : items_) numbers_.begin()[each.place - origin_] = each.number;
    end_ = s.add_cells(1, items_.size());
    subscribe(s, index, event::any);
    subscribe(s, result, event::bounds);
    extra_effort = 8;
  }

  bool propagate(store& s) const override {
    if (index_.is_fixed(s)) return result_.fix(s, number_at(index_.min(s)));
    word first = s.cell(first_);
    word end = s.cell(end_);
    for (; first < end &&
           (items_[first].number < result_.min(s) || !index_.contains(s, items_[first].place));
         ++first) {
      if (!index_.remove(s, items_[first].place)) return false;
    }
    for (; first < end &&
           (items_[end - 1].number > result_.max(s) || !index_.contains(s, items_[end - 1].place));
         --end) {
      if (!index_.remove(s, items_[end - 1].place)) return false;
    }
    s.set_cell(first_, first);
    s.set_cell(end_, end);
    return first < end && result_.keep_between(s, items_[first].number, items_[end - 1].number);
  }

  /// The index has lost all the places whose numbers are within the result's bounds.
  bool explain(explanation& why) const override {
    if (index_.is_fixed(why)) {
      const integer number = number_at(index_.min(why));
      if (number >= result_.min(why) && number <= result_.max(why)) return false;
      if (why.is_supposed(index_) || items_within(why).size() > 8U) {
        why.because_bounds(index_);
        number < result_.min(why) ? why.because_at_least(result_, int128{number} + 1)
                                  : why.because_at_most(result_, int128{number} - 1);
        return true;
      }
    }
    const std::span<const item> within = items_within(why);
    for (const item& each : within) {
      if (index_.contains(why, each.place)) return false;
      why.because_not(index_, each.place);
    }
    if (within.data() != items_.data())
      why.because_at_least(result_, int128{within.data()[-1].number} + 1);
    if (const item* const next = within.data() + within.size();
        next != items_.data() + items_.size())
      why.because_at_most(result_, int128{next->number} - 1);
    return true;
  }

  std::size_t table_bytes() const override {
    return heap_bytes_of(items_) + heap_bytes_of(numbers_);
  }

 private:
  integer number_at(integer place) const {
    return numbers_[static_cast<std::size_t>(place - origin_)];
  }

  std::span<const item> items_within(const explanation& why) const {
    return {std::ranges::lower_bound(items_, result_.min(why), {}, &item::number),
            std::ranges::upper_bound(items_, result_.max(why), {}, &item::number)};
  }

  std::vector<item> items_;       ///< by their numbers
  std::vector<integer> numbers_;  ///< by place, from the origin
  integer origin_;
  view index_;
  view result_;
  std::size_t first_;    ///< a cell: the index has lost the places before it
  std::size_t end_ = 0;  ///< the same for those from there on
};

}  // namespace backtrack::cp::detail
