// A propagator that acts only while a Boolean is 1.
#pragma once

#include <cstddef>
#include <optional>
#include <utility>
#include "backtrack/detail/cp/kernel/propagator.hpp"

namespace backtrack::cp::detail {

class switched final : public propagator {
 public:
  switched(const store& s, view is_on, propagator_ptr inner)
      : is_on_{is_on}, inner_{std::move(inner)} {
    subscriptions = inner_->subscriptions;
    subscribe(s, is_on, event::fixed);
    rank = inner_->rank;
    is_idempotent = inner_->is_idempotent;
  }

  bool propagate(store& s) const override { return is_on_.min(s) == 0 || inner_->propagate(s); }

  bool explain(explanation& why) const override {
    why.because_at_least(is_on_, 1);
    return inner_->explain(why);
  }

  std::optional<inequality> inequality_for(explanation& why, variable_id id,
                                           bool raises_min) const override {
    why.because_at_least(is_on_, 1);
    return inner_->inequality_for(why, id, raises_min);
  }

  std::size_t table_bytes() const override { return inner_->table_bytes(); }

 private:
  view is_on_;
  propagator_ptr inner_;
};

}  // namespace backtrack::cp::detail
