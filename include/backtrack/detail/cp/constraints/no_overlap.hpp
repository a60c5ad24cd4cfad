// Of any two tasks, one ends by the time that the other starts.
#pragma once

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <memory>
#include <optional>
#include <span>
#include <tuple>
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
    is_monotone = false;
    extra_effort = 4 * starts_.size() * starts_.size();
  }

  bool propagate(store& s) const override {
    for (const view& duration : durations_) {
      if (!duration.keep_between(s, 0, largest)) return false;
    }
    for (const bool backwards : {false, true}) {
      const std::span<const task> tasks = sorted_tasks(s, s, backwards);
      if (!fit_together(tasks)) return false;
      for (const task& each : tasks) {
        if (!find_edges(s, tasks, each.latest_end()) || !place(s, tasks, each) || s.is_halted())
          return false;
      }
    }
    return shorten(s);
  }

  /// Some tasks don't fit between their earliest start and their deadline. One of them may have its
  /// deadline only because it can't come last among some others.
  bool explain(explanation& why) const override {
    hull lengths{0, 0};
    for (const view& duration : durations_)
      lengths = {std::min<int128>(lengths.min, duration.min(why)), lengths.max + duration.min(why)};
    if (lengths.min < 0 || lengths.max > 4 * int128{largest_moderate}) return false;
    const auto is_supposed = [&](const task& t) {
      return why.is_supposed(t.start) || why.is_supposed(t.duration);
    };
    for (const bool backwards : {false, true}) {
      const std::span<const task> tasks = sorted_tasks(why, why.workspace(), backwards);
      const bool has_supposed = std::ranges::any_of(tasks, is_supposed);
      if (!has_supposed && explain_overload(why, tasks, nullptr, 0)) return true;
      for (const task& each : tasks) {
        if ((!has_supposed || is_supposed(each)) && explain_not_last(why, tasks, each)) return true;
      }
    }
    return explain_overload(why, sorted_tasks(why, why.workspace(), false), nullptr, 0).has_value();
  }

 private:
  struct task {
    view start;
    view duration;
    integer earliest;  ///< of its start
    integer latest;
    integer length;

    integer earliest_end() const { return earliest + length; }
    integer latest_end() const { return latest + length; }

    /// When it is done, if it waits until `time`.
    integer end_after(integer time) const { return std::max(time, earliest) + length; }
  };

  /// By their earliest starts.
  std::span<const task> sorted_tasks(const domain_source auto& s, const store& workspace,
                                     bool backwards) const {
    const std::span<task> tasks = tasks_.in(workspace);
    for (std::size_t i = 0; i < tasks.size(); ++i) {
      const integer length = durations_[i].min(s);
      const view start = backwards ? -(starts_[i] + length) : starts_[i];
      tasks[i] = {start, durations_[i], start.min(s), start.max(s), length};
    }
    std::ranges::sort(tasks, {}, [](const task& each) {
      return std::tuple{each.earliest, each.start.id, each.length};
    });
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

  /// Some of the tasks: those from one on that pass a test.
  struct crowd {
    const task* first = nullptr;
    integer end = 0;  ///< the earliest at which they can all be done
  };

  /// The fewest of those that pass the test that can't be done by `time`.
  template <std::predicate<const task&> Test>
  static crowd crowd_beyond(std::span<const task> tasks, integer time, Test test) {
    integer work = 0;
    for (std::size_t i = tasks.size(); i-- > 0;) {
      if (!test(tasks[i])) continue;
      work += tasks[i].length;
      if (tasks[i].earliest + work > time) return {&tasks[i], tasks[i].earliest + work};
    }
    return {};
  }

  /// `own`, if there is one, ends by `own_deadline`. Returns by when it really has to, for this
  /// reason.
  static std::optional<integer> explain_overload(explanation& why, std::span<const task> tasks,
                                                 const task* own, integer own_deadline) {
    const auto deadline_of = [&](const task& t) {
      return &t == own ? own_deadline : t.latest_end();
    };
    crowd found;
    integer deadline = largest;
    const auto is_due = [&](const task& t, integer time) { return deadline_of(t) <= time; };
    for (const task& last : tasks) {
      const integer time = deadline_of(last);
      if (time >= deadline || (own != nullptr && time < own_deadline)) continue;
      if (const crowd some =
              crowd_beyond(tasks, time, [&](const task& t) { return is_due(t, time); });
          some.first != nullptr) {
        found = some;
        deadline = time;
      }
    }
    if (found.first == nullptr) return std::nullopt;
    const integer from = found.first->earliest - (found.end - 1 - deadline);
    for (const task& each : std::span{found.first, tasks.data() + tasks.size()}) {
      if (!is_due(each, deadline)) continue;
      why.because_at_least(each.start, from);
      if (&each != own) why.because_at_most(each.start, deadline - each.length);
      why.because_at_least(each.duration, each.length);
    }
    return deadline;
  }

  static bool explain_not_last(explanation& why, std::span<const task> tasks, const task& own) {
    crowd rivals;
    integer last_start = own.latest_end();
    const auto starts_by = [&](const task& t, integer time) {
      return &t != &own && t.latest <= time;
    };
    for (const task& last : tasks) {
      if (&last == &own || last.latest >= last_start) continue;
      if (const crowd some = crowd_beyond(tasks, own.latest,
                                          [&](const task& t) { return starts_by(t, last.latest); });
          some.first != nullptr) {
        rivals = some;
        last_start = last.latest;
      }
    }
    const std::optional<integer> deadline =
        rivals.first != nullptr ? explain_overload(why, tasks, &own, last_start) : std::nullopt;
    if (!deadline) return false;
    why.because_at_most(own.start, own.latest);
    why.because_at_least(own.duration, own.length);
    const integer from = rivals.first->earliest - (rivals.end - 1 - own.latest);
    for (const task& each : std::span{rivals.first, tasks.data() + tasks.size()}) {
      if (!starts_by(each, last_start)) continue;
      why.because_at_least(each.start, from);
      why.because_at_most(each.start, *deadline);
      why.because_at_least(each.duration, each.length);
    }
    return true;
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

  /// The order of each pair is what a search learns most from.
  formulas consequences(const formulas& x) const override {
    const std::size_t count = x.size() / 2;
    const auto precedes = [&](std::size_t i, std::size_t j) -> formula_ptr {
      return make_total(kind::at_most, {make_total(kind::sum, {x[i], x[count + i]}), x[j]});
    };
    formulas orders;
    for (std::size_t i = 0; i < count && count <= 100; ++i) {
      for (std::size_t j = 0; j < i; ++j)
        orders.push_back(make_total(kind::disjunction, {precedes(i, j), precedes(j, i)}));
    }
    return orders;
  }

  residual_ptr make_residual(const store& /*s*/, views items) const override {
    return std::make_unique<no_overlap_residual>(std::move(items));
  }

  propagator_ptr make_propagator(store& s, views x) const override {
    const std::size_t count = x.size() / 2;
    return std::make_unique<no_overlap_propagator>(s, nth_list(x, 0, count), nth_list(x, 1, count));
  }
};

}  // namespace backtrack::cp::detail
