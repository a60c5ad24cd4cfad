// Of any two rectangles, one is wholly left of or below the other.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <iterator>
#include <memory>
#include <span>
#include <utility>
#include <vector>

#include "backtrack/detail/cp/constraints/cumulative.hpp"

namespace backtrack::cp::detail {

/// The four ways for two rectangles to be apart: the place of a coordinate that has to end by
/// another. Among the operands, its size is `2 * count` further on.
inline std::array<std::pair<std::size_t, std::size_t>, 4> ways_apart(std::size_t i, std::size_t j,
                                                                     std::size_t count) {
  return {{{i, j}, {j, i}, {count + i, count + j}, {count + j, count + i}}};
}

/// Where just one of those is left for a pair, it enforces that.
class rectangle_propagator final : public propagator {
 public:
  rectangle_propagator(const store& s, views x) : x_{std::move(x)}, count_{x_.size() / 4} {
    subscribe(s, x_, event::bounds);
    rank = priority::costly;
    extra_effort = count_ * count_;
  }

  bool propagate(store& s) const override {
    for (const view& size : std::span{x_}.subspan(2 * count_)) {
      if (!size.keep_between(s, 0, largest)) return false;
    }
    for (std::size_t i = 0; i < count_; ++i) {
      for (std::size_t j = 0; j < i; ++j) {
        if (!keep_apart(s, i, j)) return false;
      }
      if (s.is_halted()) return false;
    }
    return true;
  }

  bool explain(explanation& why) const override {
    for (std::size_t i = 0; i < count_; ++i) {
      for (std::size_t j = 0; j < i; ++j) {
        const auto ways = ways_apart(i, j, count_);
        if (std::ranges::any_of(ways, [&](const auto& way) { return is_open(why, way); })) continue;
        for (const auto& [first, second] : ways) {
          const view& size = x_[first + 2 * count_];
          why.because_at_least(size, size.min(why));
          why.because_apart(x_[second], x_[first], 1 - size.min(why));
        }
        return true;
      }
    }
    return false;
  }

  std::size_t table_bytes() const override { return heap_bytes_of(x_); }

 private:
  bool is_open(const domain_source auto& s, const std::pair<std::size_t, std::size_t>& way) const {
    return x_[way.first].min(s) + x_[way.first + 2 * count_].min(s) <= x_[way.second].max(s);
  }

  bool keep_apart(store& s, std::size_t i, std::size_t j) const {
    const auto ways = ways_apart(i, j, count_);
    const auto is_possible = [&](const auto& way) { return is_open(s, way); };
    const auto* const only = std::ranges::find_if(ways, is_possible);
    if (only == ways.end()) return false;
    if (std::any_of(only + 1, ways.end(), is_possible)) return true;
    const view& first = x_[only->first];
    const view& size = x_[only->first + 2 * count_];
    const view& second = x_[only->second];
    return second.keep_between(s, first.min(s) + size.min(s), largest) &&
           first.keep_between(s, -largest, second.max(s) - size.min(s)) &&
           size.keep_between(s, 0, second.max(s) - first.min(s));
  }

  views x_;
  std::size_t count_;
};

/// The operands are the xs, the ys, the widths and the heights. They are moderate.
class no_overlap_2d final : public constraint {
 public:
  no_overlap_2d() : constraint{"no_overlap_2d"} {}

  bool holds(std::span<integer> x) const override {
    const std::size_t count = x.size() / 4;
    const auto is_apart = [&](const auto& way) {
      return x[way.first] + x[way.first + 2 * count] <= x[way.second];
    };
    for (std::size_t i = 0; i < count; ++i) {
      for (std::size_t j = 0; j < i; ++j) {
        if (std::ranges::none_of(ways_apart(i, j, count), is_apart)) return false;
      }
    }
    return std::ranges::all_of(x.subspan(2 * count), [](integer size) { return size >= 0; });
  }

  /// Along each axis they are also tasks, which share the extent of the other.
  formulas consequences(const formulas& x) const override {
    const std::size_t count = x.size() / 4;
    formulas all;
    for (std::size_t i = 0; i < count && count <= most_ordered_tasks; ++i) {
      for (std::size_t j = 0; j < i; ++j)
        all.push_back(either_order(x, i, j, 2 * count,
                                   either_order(x, count + i, count + j, 2 * count)->operands));
    }
    for (const std::size_t along : {0U, 1U}) {
      formulas operands;
      for (const std::size_t list : {along, 2 + along, 3 - along})
        std::ranges::copy(nth_list(x, list, count), std::back_inserter(operands));
      hull across;
      for (std::size_t i = (1 - along) * count; i < (2 - along) * count; ++i)
        across.include(x[i]->min).include(x[i]->max + x[i + 2 * count]->max);
      if (across.empty() || across.max - across.min > largest_moderate) continue;
      operands.push_back(make_constant(across.max - across.min));
      all.push_back(make_total(std::make_shared<const cumulative>(), std::move(operands)));
    }
    return all;
  }

  propagator_ptr make_propagator(store& s, views x) const override {
    return std::make_unique<rectangle_propagator>(s, std::move(x));
  }
};

}  // namespace backtrack::cp::detail
