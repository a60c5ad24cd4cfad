// A condition inside another: a view that is 1 if a constraint holds, and 0 if it doesn't.
#pragma once

#include <memory>
#include <optional>
#include <utility>

#include "backtrack/detail/cp/kernel/propagator.hpp"

namespace backtrack::cp::detail {

class reified final : public propagator {
 public:
  reified(const store& s, view truth, std::unique_ptr<testable> constraint, propagator_ptr opposite)
      : truth_{truth}, constraint_{std::move(constraint)}, opposite_{std::move(opposite)} {
    subscriptions = std::exchange(constraint_->subscriptions, {});
    for (const subscription& each : std::exchange(opposite_->subscriptions, {}))
      subscriptions.push_back(each);
    rank = opposite_->rank;
    is_monotone = opposite_->is_monotone;
    extra_effort = opposite_->extra_effort;
    subscribe(s, truth, event::fixed);
  }

  bool propagate(store& s) const override {
    if (truth_.is_fixed(s))
      return truth_.min(s) == 1 ? constraint_->propagate(s) : opposite_->propagate(s);
    const std::optional<bool> known = constraint_->truth(s);
    return !known || truth_.fix(s, *known ? 1 : 0);
  }

  bool explain(explanation& why) const override {
    if (!truth_.is_fixed(why)) return false;
    why.because_bounds(truth_);
    return truth_.min(why) == 1 ? constraint_->explain(why) : opposite_->explain(why);
  }

  std::optional<inequality> inequality_for(explanation& why, variable_id id,
                                           bool raises_min) const override {
    if (!truth_.is_fixed(why)) return std::nullopt;
    why.because_bounds(truth_);
    return (truth_.min(why) == 1 ? constraint_.get() : opposite_.get())
        ->inequality_for(why, id, raises_min);
  }

  std::size_t table_bytes() const override {
    return constraint_->table_bytes() + opposite_->table_bytes();
  }

 private:
  view truth_;
  std::unique_ptr<testable> constraint_;
  propagator_ptr opposite_;
};

}  // namespace backtrack::cp::detail
