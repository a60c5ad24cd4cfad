// Of any two tasks, one ends by the time that the other starts.
#pragma once

#include <algorithm>
#include <cstddef>
#include <memory>
#include <span>
#include <utility>
#include <vector>
#include "backtrack/detail/cp/constraints/constraint.hpp"

namespace backtrack::cp::detail {

/// Overload checking, edge finding, detectable precedences and not-last, each in quadratic time, on
/// the tasks at their shortest. It then does the same with time running backwards.
class no_overlap_propagator final : public propagator {
 public:
  no_overlap_propagator(store& s, views starts, views durations)
      : starts_{std::move(starts)},
        durations_{std::move(durations)},
        tasks_{reserve<task>(s, starts_.size())} {
    subscribe(s, starts_, event::bounds);
    subscribe(s, durations_, event::bounds);
    rank = priority::costly;
  }

  bool propagate(store& s) const override {
    for (const view& duration : durations_) {
      if (!duration.keep_between(s, 0, largest)) return false;
    }
    for (const bool backwards : {false, true}) {
      const std::span<const task> tasks = sorted_tasks(s, backwards);
      if (!fit_together(tasks)) return false;
      for (const task& each : tasks) {
        if (!find_edges(s, tasks, each.latest_end()) || !place(s, tasks, each) || s.is_halted())
          return false;
      }
    }
    return shorten(s);
  }

 private:
  struct task {
    view start;
    integer earliest;  ///< of its start
    integer latest;
    integer length;

    integer earliest_end() const { return earliest + length; }
    integer latest_end() const { return latest + length; }

    /// When it is done, if it waits until `time`.
    integer end_after(integer time) const { return std::max(time, earliest) + length; }
  };

  /// By their earliest starts.
  std::span<const task> sorted_tasks(const store& s, bool backwards) const {
    const std::span<task> tasks = tasks_.in(s);
    for (std::size_t i = 0; i < tasks.size(); ++i) {
      const integer length = durations_[i].min(s);
      const view start = backwards ? -(starts_[i] + length) : starts_[i];
      tasks[i] = {start, start.min(s), start.max(s), length};
    }
    std::ranges::sort(tasks, {}, &task::earliest);
    return tasks;
  }

  /// If they do, no sum of their lengths overflows.
  static bool fit_together(std::span<const task> tasks) {
    int128 work = 0;
    hull times{0, 0};
    for (const task& each : tasks) {
      work += each.length;
      times.include(each.earliest).include(each.latest_end());
    }
    return work <= times.max - times.min;
  }

  /// A task that can't be done by `deadline` along with all those that are due by then comes after
  /// them.
  static bool find_edges(store& s, std::span<const task> tasks, integer deadline) {
    integer work_left = 0;
    integer all_done = -largest;
    for (const task& each : tasks) {
      if (each.latest_end() > deadline) continue;
      work_left += each.length;
      all_done = each.end_after(all_done);
    }
    if (all_done > deadline) return false;
    for (integer done = -largest; const task& each : tasks) {
      if (each.latest_end() <= deadline) {
        work_left -= each.length;
        done = each.end_after(done);
      } else if (each.earliest < all_done && each.end_after(done) + work_left > deadline &&
                 !each.start.keep_between(s, all_done, largest)) {
        return false;
      }
    }
    return true;
  }

  /// `own` starts after those that it can't precede. If it can't follow all those that may start
  /// before its end, then it ends before one of them starts.
  static bool place(store& s, std::span<const task> tasks, const task& own) {
    integer predecessors_done = -largest;
    integer rivals_done = -largest;
    integer last_start = -largest;
    for (const task& other : tasks) {
      if (&other == &own || other.latest >= own.latest_end()) continue;
      if (other.latest < own.earliest_end()) predecessors_done = other.end_after(predecessors_done);
      rivals_done = other.end_after(rivals_done);
      last_start = std::max(last_start, other.latest);
    }
    return own.start.keep_between(s, predecessors_done,
                                  rivals_done > own.latest ? last_start - own.length : largest);
  }

  /// A task ends by the start of each that can't precede it.
  bool shorten(store& s) const {
    for (std::size_t i = 0; i < starts_.size(); ++i) {
      for (std::size_t j = 0; j < starts_.size() && !durations_[i].is_fixed(s); ++j) {
        if (j != i && starts_[j].min(s) + durations_[j].min(s) > starts_[i].max(s) &&
            !durations_[i].keep_between(s, 0, starts_[j].max(s) - starts_[i].min(s)))
          return false;
      }
    }
    return true;
  }

  views starts_;
  views durations_;
  scratch_array<task> tasks_;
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

  propagator_ptr make_propagator(store& s, views x) const override {
    const std::size_t count = x.size() / 2;
    return std::make_unique<no_overlap_propagator>(s, nth_list(x, 0, count), nth_list(x, 1, count));
  }
};

}  // namespace backtrack::cp::detail
