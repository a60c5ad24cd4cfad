// The tasks that run at any time demand no more than the capacity.
#pragma once

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <utility>
#include <vector>
#include "backtrack/detail/cp/constraints/constraint.hpp"
#include "backtrack/detail/cp/constraints/task_order.hpp"

namespace backtrack::cp::detail {

/// Time-tabling. A task is sure to run from its latest start to its earliest end. Those
/// *compulsory parts* add up to a *profile*, and no task can run where that leaves it no room.
class cumulative_propagator final : public propagator {
 public:
  cumulative_propagator(store& s, const views& x, std::size_t count)
      : capacity_{x.back()},
        active_{s.add_full_set(count)},
        parts_{reserve<period>(s, count)},
        profile_{reserve<step>(s, 2 * count)} {
    for (std::size_t i = 0; i < count; ++i)
      tasks_.push_back({x[i], x[count + i], x[2 * count + i]});
    subscribe(s, x, event::bounds);
    extra_effort = count * 8;
  }

  bool propagate(store& s) const override {
    const std::span<period> parts = parts_.in(s);
    std::span<step> profile = profile_.in(s);
    if (!capacity_.keep_between(s, 0, largest) || !collect_parts(s, parts, profile)) return false;
    integer peak = 0;
    if (!add_up(profile, capacity_.max(s), peak) || !capacity_.keep_between(s, peak, largest))
      return false;
    return all_active(s, [&](std::size_t i) BACKTRACK_INLINE_LAMBDA {
      const task& each = tasks_[i];
      if (each.demand.max(s) + peak <= capacity_.max(s)) return true;
      const bool is_rigid = each.duration.is_fixed(s) && each.demand.is_fixed(s);
      return (each.demand.min(s) + peak <= capacity_.max(s) || move(s, each, parts[i], profile)) &&
             (is_rigid || shrink(s, each, parts[i], profile)) && !s.is_halted();
    });
  }

  /// Some task runs at a time, or within a period, that others fill.
  bool explain(explanation& why) const override {
    const std::span<period> parts = parts_.in(why.workspace());
    bool has_supposed = false;
    const auto is_supposed = [&](const task& t) {
      return why.is_supposed(t.start) || why.is_supposed(t.duration) || why.is_supposed(t.demand);
    };
    for (std::size_t i = 0; const task& each : tasks_) {
      if (each.duration.min(why) < 0 || each.demand.min(why) < 0) return false;
      parts[i++] = {each.start.max(why), each.start.min(why) + each.duration.min(why),
                    each.demand.min(why)};
      has_supposed = has_supposed || is_supposed(each);
    }
    for (std::size_t i = 0; i < tasks_.size(); ++i) {
      const period& own = parts[i];
      if ((has_supposed && !is_supposed(tasks_[i])) || tasks_[i].duration.min(why) == 0) continue;
      if (explain_overload(why, parts, i, std::min(own.to - 1, own.from), own.from)) return true;
      for (const period& other : parts) {
        if (has_supposed && other.from > own.from && other.from < std::min(own.to, other.to) &&
            explain_overload(why, parts, i, other.from, other.from))
          return true;
      }
    }
    return false;
  }

  std::size_t table_bytes() const override { return heap_bytes_of(tasks_); }

 private:
  struct task {
    view start;
    view duration;
    view demand;
  };

  /// What a task has added to the profile.
  struct period {
    integer from;
    integer to;
    integer height;

    integer height_at(integer time) const { return time >= from && time < to ? height : 0; }
  };

  /// The profile has this height until the next step. After the last it has none.
  struct step {
    integer time;
    integer height;
  };

  /// Task `own` runs at some time from `first` to `last`, and others are sure to run at all of
  /// them.
  bool explain_overload(explanation& why, std::span<const period> parts, std::size_t own,
                        integer first, integer last) const {
    const auto covers = [&](std::size_t i) {
      return i != own && parts[i].from <= first && parts[i].to > last;
    };
    int128 spare = int128{parts[own].height} - capacity_.max(why) - 1;
    for (std::size_t i = 0; i < parts.size(); ++i) spare += covers(i) ? parts[i].height : 0;
    if (spare < 0) return false;
    const auto blame = [&](const task& t, integer starts_by, integer runs_until) {
      why.because_at_most(t.start, starts_by);
      why.because_at_least(t.start, runs_until + 1 - t.duration.min(why));
      why.because_at_least(t.duration, t.duration.min(why));
      why.because_at_least(t.demand, t.demand.min(why));
    };
    for (std::size_t i = 0; i < parts.size(); ++i) {
      if (!covers(i)) continue;
      if (parts[i].height <= spare) {
        spare -= parts[i].height;
      } else {
        blame(tasks_[i], first, last);
      }
    }
    blame(tasks_[own], last, first);
    why.because_at_most(capacity_, capacity_.max(why) + spare);
    return true;
  }

  template <std::predicate<std::size_t> Use>
  BACKTRACK_INLINE bool all_active(const store& s, Use use) const {
    for (std::size_t first = 0; first < tasks_.size(); first += 64) {
      for (word rest = s.cell(active_ + first / 64); rest != 0; rest &= rest - 1) {
        if (!use(first + static_cast<std::size_t>(lowest_bit(rest)))) return false;
      }
    }
    return true;
  }

  /// Neither is negative, and a task that takes any time demands no more than the capacity.
  BACKTRACK_INLINE bool fits(store& s, const view& duration, const view& demand) const {
    const integer capacity = capacity_.max(s);
    if (duration.min(s) >= 0 && demand.min(s) >= 0 && demand.max(s) <= capacity) return true;
    return duration.keep_between(s, 0, demand.min(s) > capacity ? 0 : largest) &&
           demand.keep_between(s, 0, duration.min(s) > 0 ? capacity : largest);
  }

  /// Leaves in `changes` where the height goes up or down, and by how much.
  BACKTRACK_INLINE bool collect_parts(store& s, std::span<period> parts,
                                      std::span<step>& changes) const {
    std::size_t count = 0;
    const bool is_alive = all_active(s, [&](std::size_t i) BACKTRACK_INLINE_LAMBDA {
      const auto& [start, duration, demand] = tasks_[i];
      if (!fits(s, duration, demand)) return false;
      if (demand.max(s) == 0) [[unlikely]]
        s.set_cell(active_ + i / 64, s.cell(active_ + i / 64) & ~(word{1} << i % 64));
      const period& part = parts[i] = {start.max(s), start.min(s) + duration.min(s), demand.min(s)};
      if (part.from >= part.to || part.height == 0) return true;
      changes[count++] = {part.from, part.height};
      changes[count++] = {part.to, -part.height};
      return true;
    });
    changes = changes.first(count);
    return is_alive;
  }

  /// Turns the changes into the profile. Returns false if that passes the capacity.
  static bool add_up(std::span<step>& steps, integer capacity, integer& peak) {
    std::ranges::sort(steps, {}, &step::time);
    std::size_t count = 0;
    int128 height = 0;
    for (std::size_t i = 0; i < steps.size(); ++i) {
      height += steps[i].height;
      if (i + 1 < steps.size() && steps[i + 1].time == steps[i].time) continue;
      if (height > capacity) return false;
      steps[count++] = {steps[i].time, static_cast<integer>(height)};
      peak = std::max(peak, static_cast<integer>(height));
    }
    steps = steps.first(count);
    return true;
  }

  static std::size_t steps_up_to(std::span<const step> profile, integer time) {
    return static_cast<std::size_t>(std::ranges::upper_bound(profile, time, {}, &step::time) -
                                    profile.begin());
  }

  /// Moves each end of the start past the steps that leave the task no room.
  bool move(store& s, const task& t, const period& own, std::span<const step> profile) const {
    const integer length = t.duration.min(s);
    if (t.start.is_fixed(s) || length == 0 || profile.empty()) return true;
    const integer room = capacity_.max(s) - t.demand.min(s);
    const auto blocks = [&](std::size_t i) {
      return profile[i].height > room && profile[i].height - own.height_at(profile[i].time) > room;
    };
    const bool is_short = profile.size() <= 24;  // so that a binary search doesn't pay
    for (std::size_t i =
             is_short ? 0 : std::max<std::size_t>(steps_up_to(profile, t.start.min(s)), 1) - 1;
         i + 1 < profile.size() && profile[i].time < t.start.min(s) + length; ++i) {
      if (blocks(i) && !t.start.keep_between(s, profile[i + 1].time, largest)) return false;
    }
    for (std::size_t i =
             std::min(is_short ? SIZE_MAX : steps_up_to(profile, t.start.max(s) + length),
                      profile.size() - 1);
         i > 0 && profile[i].time > t.start.max(s); --i) {
      if (blocks(i - 1) && !t.start.keep_between(s, -largest, profile[i - 1].time - length))
        return false;
    }
    return true;
  }

  /// Limits the demand where the task is sure to run, and ends it before a step with no room.
  bool shrink(store& s, const task& t, const period& own, std::span<const step> profile) const {
    if (t.duration.is_fixed(s) && own.from >= own.to && t.demand.min(s) == 0) return true;
    return std::ranges::all_of(
        profile.subspan(steps_up_to(profile, own.from - 1)), [&](const step& each) {
          const integer room = capacity_.max(s) - each.height + own.height_at(each.time);
          if (each.time < own.to) return t.demand.keep_between(s, 0, room);
          return t.demand.min(s) <= room ||
                 t.duration.keep_between(s, 0, each.time - t.start.min(s));
        });
  }

  std::vector<task> tasks_;
  view capacity_;
  std::size_t active_;  ///< cells with a bit for each task that may still demand something
  scratch_array<period> parts_;
  scratch_array<step> profile_;
};

/// The profile of the decided tasks, over the times that the others might want.
class cumulative_residual final : public residual {
 public:
  using residual::residual;

  bool write(frontier& here) override {
    hull wanted;
    if (!collect_changes(here, wanted)) return false;
    std::ranges::sort(changes_);
    int128 height = 0;
    int128 peak = 0;
    for (const auto& [time, change] : changes_) peak = std::max(peak, height += change);
    const view& capacity = items_.back();
    if (peak > capacity.max(here.is_decided(capacity) ? here.now : here.root)) return false;
    here.add(here.is_decided(capacity) ? here.value_of(capacity) : clamped(peak));
    int128 written = 0;
    for (std::size_t i = 0; i < changes_.size() && changes_[i].first < wanted.max; ++i) {
      height += changes_[i].second;
      const integer time = std::max(changes_[i].first, clamped(wanted.min));
      if (height == written || (i + 1 < changes_.size() && changes_[i + 1].first <= time)) continue;
      here.add(clamped(written = height));
      here.add(time);
    }
    here.add(-1);
    return true;
  }

 private:
  /// It adds to the key what is decided of the other tasks.
  bool collect_changes(frontier& here, hull& wanted) {
    const std::size_t count = items_.size() / 3;
    changes_.clear();
    for (std::size_t i = 0; i < count; ++i) {
      const view& start = items_[i];
      const view& duration = items_[count + i];
      const view& demand = items_[2 * count + i];
      if (here.is_decided(start) && here.is_decided(duration) && here.is_decided(demand)) {
        if (here.value_of(duration) < 0 || here.value_of(demand) < 0) return false;
        changes_.emplace_back(here.value_of(start), here.value_of(demand));
        changes_.emplace_back(here.value_of(start) + here.value_of(duration),
                              -here.value_of(demand));
        continue;
      }
      for (const view& x : {start, duration, demand}) here.add_if_decided(x);
      wanted.include(start.min(here.root)).include(start.max(here.root) + duration.max(here.root));
    }
    return true;
  }

  std::vector<std::pair<integer, integer>> changes_;  ///< at a time
};

/// The operands are the starts, the durations, the demands and the capacity. They are moderate.
class cumulative final : public constraint {
 public:
  cumulative() : constraint{"cumulative"} {}

  bool holds(std::span<integer> x) const override {
    const std::size_t count = x.size() / 3;
    if (std::ranges::min(x.subspan(count)) < 0) return false;
    std::vector<std::pair<integer, integer>> changes;  // at a time, with the ends first
    for (std::size_t i = 0; i < count; ++i) {
      changes.emplace_back(x[i], x[2 * count + i]);
      changes.emplace_back(x[i] + x[count + i], -x[2 * count + i]);
    }
    std::ranges::sort(changes);
    int128 height = 0;
    return std::ranges::all_of(
        changes, [&](const auto& each) { return (height += each.second) <= x.back(); });
  }

  /// Two tasks that demand too much between them run one after the other.
  formulas consequences(const formulas& x) const override {
    const std::size_t count = x.size() / 3;
    const auto least_demand = [&](std::size_t i) {
      return std::max<integer>(x[2 * count + i]->min, 1);
    };
    formulas orders;
    for (std::size_t i = 0; i < count && count <= most_ordered_tasks; ++i) {
      for (std::size_t j = 0; j < i; ++j) {
        if (least_demand(i) + least_demand(j) <= x.back()->max) continue;
        formulas is_nothing;
        for (const std::size_t size : {count + i, count + j, 2 * count + i, 2 * count + j}) {
          if (x[size]->min <= 0)
            is_nothing.push_back(make_total(kind::at_most, {x[size], make_constant(0)}));
        }
        if (is_nothing.empty() || count <= most_optional_tasks)
          orders.push_back(either_order(x, i, j, count, std::move(is_nothing)));
      }
    }
    return orders;
  }

  bool encode(encoder& to, const views& x, view /*result*/) const override {
    const std::size_t count = x.size() / 3;
    to.notes().resources.push_back(
        {nth_list(x, 0, count), nth_list(x, 1, count), nth_list(x, 2, count)});
    return false;
  }

  residual_ptr make_residual(const store& /*s*/, views items) const override {
    return std::make_unique<cumulative_residual>(std::move(items));
  }

  propagator_ptr make_propagator(store& s, views x) const override {
    return std::make_unique<cumulative_propagator>(s, x, x.size() / 3);
  }
};

}  // namespace backtrack::cp::detail
