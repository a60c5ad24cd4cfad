// The marginals where their circuit has no room: a count for each value of each variable.
#pragma once

#include "backtrack/detail/cp/counting/component_counter.hpp"
#include "backtrack/detail/cp/counting/model_count.hpp"

namespace backtrack::cp::detail {

class value_counter {
  using event = model_count::event;

 public:
  /// The `counts` are charged to `memory`, and the whole search's `limits` halt once that is spent.
  value_counter(std::vector<bool> shown, counting_state& state, component_counter& counter,
                marginal_counts& counts, shared_limits& memory, shared_limits& limits)
      : shown_{std::move(shown)},
        state_{state},
        counter_{counter},
        counts_{counts},
        memory_{memory},
        limits_{limits} {}

  /// It may throw `search_halted`.
  event step() {
    if (!is_supposing_) return suppose_next_value();
    if (counter_.is_counting()) {
      counter_.step();
      return event::node;
    }
    is_supposing_ = false;
    state_.leave(supposed_);
    if (const big_count& found = counter_.result().count; !found.is_zero()) {
      counter_.forget();
      if (!memory_.claim_memory(96 + heap_bytes_of_count(found))) limits_.run_out_of_memory();
      counts_[supposed_.id - 1][supposed_.value] = found;
    }
    return event::work;
  }

 private:
  event suppose_next_value() {
    const store& root = state_.graph().root;
    if (supposed_.id == 0 || supposed_.value == root[supposed_.id].max || !shown_[supposed_.id]) {
      if (supposed_.id + 1 == shown_.size()) return event::finished;
      supposed_ = {supposed_.id + 1, state_.root().was_truncated};
      supposed_.value = root[supposed_.id].min;
    } else {
      ++supposed_.value;
    }
    if (!shown_[supposed_.id]) return event::work;
    is_supposing_ = state_.suppose(supposed_, supposed_.value);
    if (!is_supposing_) {
      throw_if_halted(state_.domains());
      state_.leave(supposed_);
      return event::node;
    }
    counter_.forget();
    counter_.start({0, supposed_.is_truncated}, false);
    return event::work;
  }

  std::vector<bool> shown_;  ///< by variable: whether it gets counts
  counting_state& state_;
  component_counter& counter_;
  marginal_counts& counts_;
  shared_limits& memory_;
  shared_limits& limits_;
  branches supposed_{};
  bool is_supposing_ = false;
};

}  // namespace backtrack::cp::detail
