// Which propagators each variable wakes, and the loop that runs them to their fixed point.
#pragma once

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <numeric>
#include <utility>
#include <vector>

#include "backtrack/detail/cp/kernel/propagator.hpp"

namespace backtrack::cp::detail {

/// What came of propagating.
struct propagation {
  enum ending { finished, failed, unfinished };

  ending end;
  std::size_t work = 0;
  std::uint64_t effort = 0;
  std::uint32_t broken = no_requirement;  ///< if it has failed
};

/// A solver needs more memory than the limit has left. Unless its constructor has thrown this, it
/// can go on once there is more.
struct no_room {};

inline void throw_if_halted(const store& s) {
  if (s.is_halted()) throw search_halted{};
}

/// It doesn't change during a search.
class network {
 public:
  /// A bit of the queue.
  struct slot {
    const propagator* runs = nullptr;
    std::uint32_t work = 0;    ///< a rougher measure of that, which the plain tree depends on
    std::uint32_t effort = 0;  ///< about how long a run takes, in looks at a domain
    bool is_idempotent = false;
  };

  network() = default;

  /// The propagators, which must outlive it, are `sealed`. `s` has all the variables.
  network(store& s, const std::vector<const propagator*>& all) {
    std::size_t work_of_all = 0;
    std::size_t usual_slots = 0;
    slots_.reserve(all.size() + 128);
    for (const priority rank : {priority::cheap, priority::costly, priority::optional}) {
      slots_.resize((slots_.size() + 63) / 64 * 64);  // the queue ranks whole words
      if (rank == priority::costly) cheap_slots_ = slots_.size();
      if (rank == priority::optional) {
        usual_ = make_watch_table(s);
        usual_slots = slots_.size();
      }
      for (const propagator* each : all) {
        if (each->rank != rank) continue;
        const std::size_t work = each->wakers().size() + 1;
        slots_.push_back({each, static_cast<std::uint32_t>(work),
                          static_cast<std::uint32_t>(
                              std::min<std::size_t>(work + each->extra_effort, UINT32_MAX)),
                          each->is_idempotent});
        work_of_all += slots_.back().work;
      }
    }
    if (slots_.size() > usual_slots) thorough_ = make_watch_table(s);
    most_work_ = least_work + 64 * work_of_all;
    s.start(slots_.size());
  }

  const slot& operator[](std::size_t i) const { return slots_[i]; }
  std::size_t cheap_slots() const { return cheap_slots_; }

  /// After which a propagation pauses.
  std::size_t most_work() const { return most_work_; }

  /// Whether the order of the propagators might show in the tree that starts from `s`: because one
  /// isn't monotone, or a propagation could take long enough to pause.
  bool order_matters(const store& s) const {
    int128 work = 0;
    for (variable_id id = 0; id < s.variables(); ++id) {
      if (s.is_wide(id)) return true;
    }
    for (const slot& each : slots_) {
      if (each.runs != nullptr && !each.runs->is_monotone) return true;
      word runs = 1;
      for (std::size_t i = 0; i + 1 < each.work; ++i) {
        const auto [id, wakes_on] = each.runs->subscriptions[i];
        runs += wakes_on == event::fixed ? 1 : s.size(id) - 1;
      }
      work += int128{runs} * each.work;
    }
    return work > most_work_;
  }

  /// The table for a store that does or doesn't run the optional propagators.
  const watch_table& watchers(bool thorough) const {
    return thorough && !thorough_.starts.empty() ? thorough_ : usual_;
  }

  void wake_all(store& s, bool thorough) const {
    for (std::size_t i = 0; i < slots_.size(); ++i) {
      if (slots_[i].runs != nullptr && (thorough || slots_[i].runs->rank != priority::optional))
        s.queue().add(i / 64, word{1} << i % 64);
    }
  }

  /// Empties the queue. It pauses after a fixed amount of work, as where `x < y && y < x` moves the
  /// bounds of wide variables one step at a time; those pauses are nodes of the plain tree. Once
  /// the search is halted it fails.
  propagation propagate(store& s) const { return propagate(s, most_work_); }

  BACKTRACK_INLINE propagation propagate(store& s, std::size_t most_work) const {
    std::size_t work = 0;
    std::uint64_t effort = 0;
    for (std::size_t i = propagation_queue::none;
         (i = s.queue().take(i)) != propagation_queue::none;) {
      const slot& next = slots_[i];
      effort += next.effort;
      if (!next.runs->propagate(s) || s.is_halted()) {
        s.queue().clear();
        return {propagation::failed, work, effort, next.runs->requirement};
      }
      if (next.is_idempotent) s.queue().remove(i);
      work += next.work;
      if (work > most_work) [[unlikely]] {
        s.queue().clear();
        return {propagation::unfinished, work, effort};
      }
    }
    return {propagation::finished, work, effort};
  }

 private:
  static constexpr std::size_t least_work = std::size_t{1} << 17;

  /// It counts each variable's watchers, and then fills them in.
  watch_table make_watch_table(const store& s) const {
    watch_table table{std::vector<std::size_t>(s.variables() + 2), {}};
    for_each_subscription(s, [&](std::size_t /*slot*/, const subscription& each, bool is_new) {
      table.starts[each.id + 2] += is_new ? 1 : 0;
    });
    std::partial_sum(table.starts.begin(), table.starts.end(), table.starts.begin());
    table.all.resize(table.starts.back());
    for_each_subscription(s, [&](std::size_t i, const subscription& each, bool is_new) {
      detail::watchers& own = table.all[(table.starts[each.id + 1] += is_new ? 1 : 0) - 1];
      own.word_index = i / 64;
      for (auto kind = static_cast<std::size_t>(each.wakes_on); kind < 3; ++kind)
        own.woken_by[kind] |= word{1} << i % 64;
    });
    return table;
  }

  /// `use` is told whether it is its variable's first subscription in that word of the queue.
  template <std::invocable<std::size_t, const subscription&, bool> Use>
  void for_each_subscription(const store& s, Use use) const {
    std::vector<std::size_t> last_word(s.variables(), propagation_queue::none);
    for (std::size_t i = 0; i < slots_.size(); ++i) {
      throw_if_halted(s);
      if (slots_[i].runs == nullptr) continue;
      for (const subscription& each : slots_[i].runs->wakers())
        use(i, each, std::exchange(last_word[each.id], i / 64) != i / 64);
    }
  }

  std::vector<slot> slots_;
  watch_table usual_;
  watch_table thorough_;  ///< empty if it would be the same
  std::size_t cheap_slots_ = 0;
  std::size_t most_work_ = 0;
};

}  // namespace backtrack::cp::detail
