// all_different, for the solver, where no matching runs at each node: it
// fails where more open items lie within an interval than that has values.
#pragma once

#include <algorithm>
#include <cstddef>
#include <functional>
#include <optional>
#include <span>
#include <utility>

#include "backtrack/detail/cp/kernel/propagator.hpp"

namespace backtrack::cp::detail {

class crowded_interval final : public propagator {
 public:
  /// The items are moderate.
  crowded_interval(store& s, views items)
      : items_{std::move(items)},
        spans_{reserve<span>(s, items_.size())},
        numbers_{reserve<integer>(s, items_.size() + 1)} {
    subscribe(s, items_, event::bounds);
    rank = priority::costly;
    is_idempotent = true;
  }

  bool propagate(store& s) const override { return !find_crowd(s, s); }

  bool explain(explanation& why) const override {
    const std::optional<span> crowd = find_crowd(why, why.workspace());
    for (auto x = items_.begin(); crowd && x != items_.end(); ++x) {
      if (x->min(why) < crowd->first || x->max(why) > crowd->last) continue;
      why.because_at_least(*x, crowd->first);
      why.because_at_most(*x, crowd->last);
    }
    return crowd.has_value();
  }

  std::size_t table_bytes() const override { return heap_bytes_of(items_); }

 private:
  struct span {
    integer first;
    integer last;
  };

  /// The items that are narrow enough to be in a crowd, by their first values. Mostly there is
  /// none.
  std::span<span> narrow_items(const domain_source auto& s, const store& workspace) const {
    const std::span<integer> by_size = numbers_.in(workspace);
    std::ranges::fill(by_size, 0);
    for (const view& x : items_)
      ++by_size.begin()[std::min(x.max(s) - x.min(s) + 1, std::ssize(items_))];
    integer widest = 0;
    for (integer size = 2, count = 0; size < std::ssize(items_); ++size) {
      count += by_size.begin()[size];
      widest = count > size ? size : widest;
    }
    const std::span<span> spans = spans_.in(workspace);
    std::size_t count = 0;
    for (auto x = items_.begin(); widest > 0 && x != items_.end(); ++x) {
      if (x->max(s) - x->min(s) < widest) spans[count++] = {x->min(s), x->max(s)};
    }
    std::ranges::sort(spans.first(count), {}, &span::first);
    return spans.first(count);
  }

  /// It gives each value to the item that has least time left, until one gets none.
  std::optional<span> find_crowd(const domain_source auto& s, const store& workspace) const {
    const std::span<const span> spans = narrow_items(s, workspace);
    integer* const waiting = numbers_.in(workspace).data();  // a heap of last values
    integer* end = waiting;
    integer value = 0;
    for (auto next = spans.begin(); next != spans.end() || end != waiting; ++value) {
      value = end == waiting ? next->first : value;
      for (; next != spans.end() && next->first <= value; ++next) {
        *end++ = next->last;
        std::push_heap(waiting, end, std::greater{});
      }
      if (*waiting < value) return crowd_up_to(spans, *waiting);
      std::pop_heap(waiting, end--, std::greater{});
    }
    return std::nullopt;
  }

  static std::optional<span> crowd_up_to(std::span<const span> spans, integer last) {
    integer count = 0;
    for (auto each = spans.rbegin(); each != spans.rend(); ++each) {
      if (each->last <= last && ++count > last - each->first + 1) return span{each->first, last};
    }
    return std::nullopt;
  }

  views items_;
  scratch_array<span> spans_;
  scratch_array<integer> numbers_;
};

}  // namespace backtrack::cp::detail
