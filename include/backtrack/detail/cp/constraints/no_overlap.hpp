// Of any two tasks, one ends by the time that the other starts.
#pragma once

#include <algorithm>
#include <cstddef>
#include <memory>
#include <span>
#include <utility>
#include <vector>
#include "backtrack/detail/cp/constraints/constraint.hpp"
#include "backtrack/detail/cp/constraints/no_overlap/edge_finding.hpp"
#include "backtrack/detail/cp/constraints/task_order.hpp"

namespace backtrack::cp::detail {

/// The times that the decided tasks take up, as far as the others might want them.
class no_overlap_residual final : public residual {
 public:
  using residual::residual;

  bool write(frontier& here) override {
    const std::size_t count = items_.size() / 2;
    hull wanted;
    bool fits_between = false;  // a task of length 0 does, where two others touch
    busy_.clear();
    for (std::size_t i = 0; i < count; ++i) {
      const view& start = items_[i];
      const view& duration = items_[count + i];
      if (here.is_decided(start) && here.is_decided(duration)) {
        if (here.value_of(duration) < 0) return false;
        busy_.emplace_back(here.value_of(start), here.value_of(start) + here.value_of(duration));
        continue;
      }
      here.add_if_decided(start);
      here.add_if_decided(duration);
      wanted.include(start.min(here.root)).include(start.max(here.root) + duration.max(here.root));
      fits_between = fits_between || duration.min(here.root) <= 0;
    }
    std::ranges::sort(busy_);
    const auto overlap = [](const auto& a, const auto& b) { return a.second > b.first; };
    if (std::ranges::adjacent_find(busy_, overlap) != busy_.end()) return false;
    std::erase_if(busy_, [&](const auto& task) {
      return task.second <= wanted.min || task.first >= wanted.max;
    });
    for (std::size_t i = 0; i < busy_.size(); ++i) {
      const integer start = busy_[i].first;
      while (!fits_between && i + 1 < busy_.size() && busy_[i].second == busy_[i + 1].first) ++i;
      here.add(busy_[i].second - start);
      here.add(start);
    }
    here.add(-1);
    return true;
  }

 private:
  std::vector<std::pair<integer, integer>> busy_;  ///< start and end
};

/// The operands are the starts and the durations. They are moderate.
class no_overlap final : public constraint {
 public:
  no_overlap() : constraint{"no_overlap"} {}

  bool holds(std::span<integer> x) const override {
    std::vector<std::pair<integer, integer>> tasks;  // start and end
    for (std::size_t count = x.size() / 2, i = 0; i < count; ++i) {
      if (x[count + i] < 0) return false;
      tasks.emplace_back(x[i], x[i] + x[count + i]);
    }
    std::ranges::sort(tasks);
    const auto overlap = [](const auto& a, const auto& b) { return a.second > b.first; };
    return std::ranges::adjacent_find(tasks, overlap) == tasks.end();
  }

  formulas consequences(const formulas& x) const override {
    const std::size_t count = x.size() / 2;
    formulas orders;
    for (std::size_t i = 0; i < count && count <= most_ordered_tasks; ++i) {
      for (std::size_t j = 0; j < i; ++j) orders.push_back(either_order(x, i, j, count));
    }
    return orders;
  }

  bool encode(encoder& to, const views& x, view /*result*/) const override {
    const std::size_t count = x.size() / 2;
    to.notes().resources.push_back(
        {nth_list(x, 0, count), nth_list(x, 1, count), views(count, {.offset = 1})});
    return false;
  }

  residual_ptr make_residual(const store& /*s*/, views items) const override {
    return std::make_unique<no_overlap_residual>(std::move(items));
  }

  propagator_ptr make_propagator(store& s, views x) const override {
    const std::size_t count = x.size() / 2;
    return std::make_unique<no_overlap_propagator>(s, nth_list(x, 0, count), nth_list(x, 1, count));
  }
};

/// The operands are the starts, the durations, and whether each task is present.
class optional_no_overlap final : public constraint {
 public:
  optional_no_overlap() : constraint{"optional_no_overlap"} {}

  bool holds(std::span<integer> x) const override {
    const std::size_t count = x.size() / 3;
    std::vector<integer> present;
    for (const std::size_t list : {std::size_t{0}, count}) {
      for (std::size_t i = 0; i < count; ++i) {
        if (x[2 * count + i] != 0) present.push_back(x[list + i]);
      }
    }
    return no_overlap{}.holds(present);
  }

  formulas consequences(const formulas& x) const override {
    const std::size_t count = x.size() / 3;
    formulas is_absent;
    for (const formula_ptr& each : nth_list(x, 2, count))
      is_absent.push_back(make_total(kind::equal, {each, make_constant(0)}));
    formulas orders;
    for (std::size_t i = 0; i < count && count <= most_optional_tasks; ++i) {
      for (std::size_t j = 0; j < i; ++j)
        orders.push_back(either_order(x, i, j, count, {is_absent[i], is_absent[j]}));
    }
    return orders;
  }

  bool encode(encoder& to, const views& x, view /*result*/) const override {
    const std::size_t count = x.size() / 3;
    to.notes().resources.push_back(
        {nth_list(x, 0, count), nth_list(x, 1, count), nth_list(x, 2, count)});
    return false;
  }

  propagator_ptr make_propagator(store& s, views x) const override {
    const std::size_t count = x.size() / 3;
    return std::make_unique<no_overlap_propagator>(s, nth_list(x, 0, count), nth_list(x, 1, count),
                                                   nth_list(x, 2, count));
  }
};

}  // namespace backtrack::cp::detail
