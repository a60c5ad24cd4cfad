// The turn of one side search in a round. It works on a pool of its own, so any thread may run it,
// and it finds the same on each.
#pragma once

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <deque>
#include <memory>
#include <mutex>
#include <utility>

#include "backtrack/detail/cp/searches/role.hpp"
#include "backtrack/detail/cp/searches/solution_pool.hpp"

namespace backtrack::cp::detail {

class side_turn {
 public:
  /// The caller then makes its `own` search, on its `pool`.
  side_turn(const solution_pool& main, bool role::* wanted)
      : pool{main.written, main.cache, main.limits, main.asked}, is_wanted{wanted} {}

  /// Returns whether the search has anything to do before that time on the main search's clock.
  bool open(solution_pool& main, double end) {
    pool.known = main.known;
    pool.kept = main.kept_model();
    given_ = main.known.relaxed.bound;
    end_ = end;
    is_over_ = own->effort() >= end;
    return !is_over_;
  }

  /// Returns whether the turn goes on. It may throw `search_halted`.
  bool step() {
    using enum search::event;
    is_first = false;
    try {
      last = own->step();
    } catch (const no_room&) {
      last = gave_up;
    }
    nodes += last == node || last == solution ? 1 : 0;
    const bool ends = last == finished || last == gave_up ||
                      (last == solution && pool.asked.sign == 0) || own->effort() >= end_;
    if (ends) is_over_ = true;
    return !ends;
  }

  /// After this, its members belong to the thread that has opened it.
  bool is_over() const { return is_over_; }

  /// Gives the main pool all that is new. Returns whether that has a solution.
  bool hand_over(solution_pool& main) {
    const findings& known = pool.known;
    main.effort += std::exchange(pool.effort, 0);
    if (known.bound) main.raise_bound(*known.bound);
    if (known.relaxed.bound != std::exchange(given_, known.relaxed.bound))
      main.known.relaxed = known.relaxed;
    const bool is_new =
        !known.found.empty() &&
        (pool.asked.sign == 0 ? main.known.found.empty()
                              : !main.known.to_beat || *known.to_beat < *main.known.to_beat);
    if (!is_new) return false;
    main.add(known.found.back());
    main.known.is_from_neighbourhood = known.is_from_neighbourhood;
    return true;
  }

  solution_pool pool;
  bool role::* is_wanted;  ///< on a thread
  std::unique_ptr<search> own;
  bool is_first = true;
  search::event last = search::event::work;
  std::uint64_t nodes = 0;  ///< that nobody has counted yet

 private:
  std::shared_ptr<const linear_bound> given_;
  double end_ = 0;
  std::atomic<bool> is_over_ = true;
};

/// Open turns that no thread has taken.
class turn_queue {
 public:
  void add(std::shared_ptr<side_turn> turn) {
    const std::lock_guard lock{mutex_};
    waiting_.push_back(std::move(turn));
  }

  /// It may be null.
  std::shared_ptr<side_turn> take() {
    const std::lock_guard lock{mutex_};
    if (waiting_.empty()) return nullptr;
    std::shared_ptr<side_turn> first = std::move(waiting_.front());
    waiting_.pop_front();
    return first;
  }

 private:
  std::mutex mutex_;
  std::deque<std::shared_ptr<side_turn>> waiting_;
};

}  // namespace backtrack::cp::detail
