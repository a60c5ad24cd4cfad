// A search beside the main one. It gets a share of the effort by what it has lately gained, and is
// dropped when memory is short.
#pragma once

#include <algorithm>
#include <limits>

#include "backtrack/detail/cp/searches/learning_search.hpp"

namespace backtrack::cp::detail {

class side_search : public learning_search {
 public:
  /// On the clock of the main search. It starts once that has done about as much as it will take to
  /// set up.
  double effort() const final {
    const bool waits = !solver_ && (pool_.known.model_bytes == 0 || !is_ready() ||
                                    pool_.known.main_clock < head_start());
    return waits ? std::numeric_limits<double>::infinity() : clock_;
  }

  event step() final {
    if (pool_.is_settled()) return event::finished;
    if (!solver_) {
      make_solver(pool_.asked.seed + 1, pool_.limits.memory_limit() / 4);
      clock_ = pool_.known.main_clock;
      other_effort_ = pool_.known.model_bytes / 16;
      begin();
    }
    const event last = advance();
    other_effort_ += 16;
    const double spent = pass_time(share());
    if (spent > 0) gain_ *= memory() / (memory() + spent);
    return last;
  }

 protected:
  /// Of the effort, where the main search has 1.
  struct shares {
    double least;
    double most;
  };

  side_search(solution_pool& pool, shares given)
      : learning_search{pool},
        shares_{given},
        size_{std::min(1.0, static_cast<double>(pool.written.variables.size()) / 128)} {}

  virtual bool is_ready() const { return true; }
  virtual void begin() = 0;
  virtual event advance() = 0;

  /// 1 is enough for its full share, for a while.
  void note_gain(double amount) { gain_ = std::min(gain_ + amount, 2.0); }

  /// To close a quarter of the gap is a full gain.
  void raise_bound(integer bound) {
    const int128 before = pool_.known.bound.value_or(bound);
    pool_.raise_bound(bound);
    if (bound <= before) return;
    const int128 gap =
        pool_.known.to_beat ? *pool_.known.to_beat - before : magnitude(bound) + magnitude(before);
    note_gain(4 * static_cast<double>(bound - before) /
              static_cast<double>(std::max<int128>(gap, 1)));
  }

  static double squared(double x) { return x * x; }
  double size() const { return size_; }
  virtual double share() const {
    return size_ * shares_.least + shares_.most * std::min(gain_, 1.0);
  }

 private:
  double head_start() const {
    if (pool_.asked.is_eager) return 0;
    return 1'000'000 / (size_ + 0.05) + static_cast<double>(pool_.known.model_bytes) / 16;
  }
  /// The effort after which a gain counts for about a third.
  double memory() const {
    return 500'000 + static_cast<double>(pool_.known.model_bytes + counted_) / 4;
  }

  shares shares_;
  double size_;  ///< less than 1 for a small model, which the main search tends to finish by itself
  double gain_ = size_ / 2;
};

}  // namespace backtrack::cp::detail
