// The propagator of `no_overlap`.
#pragma once

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <optional>
#include <span>
#include <tuple>
#include <utility>

#include "backtrack/detail/cp/kernel/propagator.hpp"

namespace backtrack::cp::detail {

/// Overload checking, edge finding, detectable precedences and not-last, each in quadratic time, on
/// the tasks at their shortest. It then does the same with time running backwards.
class no_overlap_propagator final : public propagator {
 public:
  /// Without `present`, all tasks are.
  no_overlap_propagator(store& s, views starts, views durations, views present = {})
      : starts_{std::move(starts)},
        durations_{std::move(durations)},
        present_{std::move(present)},
        tasks_{reserve<task>(s, starts_.size())} {
    subscribe(s, starts_, event::bounds);
    subscribe(s, durations_, event::bounds);
    subscribe(s, present_, event::any);
    present_.resize(starts_.size(), {.offset = 1});
    rank = priority::costly;
    is_monotone = false;
    extra_effort = 4 * starts_.size() * starts_.size();
  }

  bool propagate(store& s) const override {
    for (std::size_t i = 0; i < starts_.size(); ++i) {
      if (is_present(s, i) && !durations_[i].keep_between(s, 0, largest)) return false;
    }
    for (const bool backwards : {false, true}) {
      const std::span<const task> tasks = sorted_tasks(s, s, backwards);
      if (!fit_together(tasks)) return false;
      for (const task& each : tasks) {
        if (!find_edges(s, tasks, each.latest_end()) || !place(s, tasks, each) || s.is_halted())
          return false;
      }
      if (!backwards && tasks.size() < starts_.size() && !leave_out(s, tasks)) return false;
    }
    return shorten(s);
  }

  /// Some tasks don't fit between their earliest start and their deadline. One of them may have its
  /// deadline only because it can't come last among some others.
  bool explain(explanation& why) const override {
    hull lengths{0, 0};
    for (std::size_t i = 0; i < starts_.size(); ++i) {
      const integer length = is_present(why, i) ? durations_[i].min(why) : 0;
      if (is_present(why, i) && durations_[i].max(why) < 0) {
        why.because_not(present_[i], 0);
        why.because_at_most(durations_[i], -1);
        return true;
      }
      lengths = {std::min<int128>(lengths.min, length), lengths.max + length};
    }
    if (lengths.min < 0 || lengths.max > 4 * int128{largest_moderate}) return false;
    const auto is_supposed = [&](const task& t) {
      return why.is_supposed(t.start) || why.is_supposed(t.duration) || why.is_supposed(*t.present);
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
    const view* present;
    integer earliest;  ///< of its start
    integer latest;
    integer length;

    integer earliest_end() const { return earliest + length; }
    integer latest_end() const { return latest + length; }

    /// When it is done, if it waits until `time`.
    integer end_after(integer time) const { return std::max(time, earliest) + length; }
  };

  bool is_present(const domain_source auto& s, std::size_t i) const {
    return present_[i].id == 0 ? present_[i].offset != 0 : !present_[i].contains(s, 0);
  }

  static void because_it_runs(explanation& why, const task& t) {
    why.because_at_least(t.duration, t.length);
    why.because_not(*t.present, 0);
  }

  /// A task is absent if it would start too late, after all those that it can't precede.
  bool leave_out(store& s, std::span<const task> tasks) const {
    for (std::size_t i = 0; i < starts_.size(); ++i) {
      if (present_[i].is_fixed(s) || is_present(s, i) || durations_[i].min(s) < 0) continue;
      integer start = starts_[i].min(s);
      for (const task& other : tasks) {
        if (start + durations_[i].min(s) > other.latest)
          start = std::max(start, other.earliest_end());
      }
      if (start > starts_[i].max(s) && !present_[i].fix(s, 0)) return false;
    }
    return true;
  }

  /// Those that are present, by their earliest starts.
  std::span<const task> sorted_tasks(const domain_source auto& s, const store& workspace,
                                     bool backwards) const {
    std::span<task> tasks = tasks_.in(workspace);
    std::size_t count = 0;
    for (std::size_t i = 0; i < tasks.size(); ++i) {
      const integer length = durations_[i].min(s);
      if (!is_present(s, i) || length < 0) continue;
      const view start = backwards ? -(starts_[i] + length) : starts_[i];
      tasks[count++] = {start, durations_[i], &present_[i], start.min(s), start.max(s), length};
    }
    tasks = tasks.first(count);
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
      because_it_runs(why, each);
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
    because_it_runs(why, own);
    const integer from = rivals.first->earliest - (rivals.end - 1 - own.latest);
    for (const task& each : std::span{rivals.first, tasks.data() + tasks.size()}) {
      if (!starts_by(each, last_start)) continue;
      why.because_at_least(each.start, from);
      why.because_at_most(each.start, *deadline);
      because_it_runs(why, each);
    }
    return true;
  }

  /// A task ends by the start of each that can't precede it.
  bool shorten(store& s) const {
    for (std::size_t i = 0; i < starts_.size(); ++i) {
      for (std::size_t j = 0; j < starts_.size() && !durations_[i].is_fixed(s) && is_present(s, i);
           ++j) {
        if (j != i && is_present(s, j) &&
            starts_[j].min(s) + durations_[j].min(s) > starts_[i].max(s) &&
            !durations_[i].keep_between(s, 0, starts_[j].max(s) - starts_[i].min(s)))
          return false;
      }
    }
    return true;
  }

  views starts_;
  views durations_;
  views present_;
  scratch_array<task> tasks_;
};

}  // namespace backtrack::cp::detail
