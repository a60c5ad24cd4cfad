// What a model remembers from one try of `restarts` to the next.
#pragma once

#include <cstddef>
#include <cstdint>
#include <numeric>
#include <optional>
#include <utility>
#include <vector>

#include "backtrack/detail/cp/searches/nogoods.hpp"
#include "backtrack/detail/cp/searches/plain_model.hpp"
#include "backtrack/detail/support/stable_rng.hpp"

namespace backtrack::cp::detail {

class learning {
 public:
  /// `root` is the store before the first move.
  learning(const plain_model& model, const store& root)
      : weights_(model.compiled->written.variables.size() + 1, 1.0), blamed_in_(root.variables()) {
    for (variable_id id = 1; id < weights_.size(); ++id) {
      if (!root[id].is_fixed()) order_.push_back(id);
    }
  }

  /// The costs that are still of use.
  hull costs{-largest, largest};

  nogoods refuted;

  void start_try(std::uint64_t seed) {
    refuted.end_try();
    backtrack::detail::stable_rng random{seed};
    for (std::size_t i = order_.size(); i > 1; --i)
      std::swap(order_[i - 1], order_[random.below(i)]);
  }

  /// The open variable with the fewest values for its weight (dom/wdeg), or 0.
  variable_id most_urgent(const store& s) const {
    variable_id best = 0;
    double best_weight = 0;
    double best_size = 1;
    for (const variable_id id : order_) {
      if (s[id].is_fixed()) continue;
      const auto size = static_cast<double>(static_cast<integer>(s.size(id)));
      if (weights_[id] * best_size > best_weight * size) {
        best = id;
        best_weight = weights_[id];
        best_size = size;
      }
    }
    return best;
  }

  /// That of the best solution, or else the lowest. But where the cost may have pushed a variable
  /// up, it is the highest, so that the cost doesn't improve by one step for each try.
  integer first_value(const store& s, variable_id id) const {
    if (best_.empty()) return s[id].min;
    const bool is_maximizing = costs.min > -largest;
    if (best_[id] < s[id].min && (is_maximizing || s.is_wide(id))) return s[id].max;
    return s.contains(id, best_[id]) ? best_[id] : s[id].min;
  }

  std::optional<fact> branch(const store& s) const {
    const variable_id id = most_urgent(s);
    if (id == 0) return std::nullopt;
    const integer value = first_value(s, id);
    if (!s.is_interval(id)) return fact{relation::equal, id, value};
    return first_branch(s, id, value <= std::midpoint(s[id].min, s[id].max) ? lowest : highest);
  }

  /// Propagates the nogoods too, and learns from a failure.
  propagation::ending propagate(const plain_model& model, store& s) {
    for (;;) {
      const propagation result = model.net.propagate(s);
      if (result.end == propagation::failed) note_failure(*model.compiled, *result.culprit);
      if (result.end != propagation::finished) return result.end;
      if (!refuted.enforce(s)) {
        s.queue().clear();
        return propagation::failed;
      }
      if (s.queue().empty()) return propagation::finished;
    }
  }

  /// Each solution ends its try, and is better than those before it.
  void note_solution(const store& s) {
    best_.resize(weights_.size());
    for (const variable_id id : order_) best_[id] = s[id].min;
  }

 private:
  /// Adds weight to the user's variables in the constraint, also through auxiliary ones.
  void note_failure(const compiled_model& net, const propagator& culprit) {
    ++failures_;
    for (to_blame_.push_back(&culprit); !to_blame_.empty();) {
      const propagator& next = *to_blame_.back();
      to_blame_.pop_back();
      for (const subscription& each : next.subscriptions) {
        if (std::exchange(blamed_in_[each.id], failures_) == failures_) continue;
        if (each.id < weights_.size()) {
          weights_[each.id] += 1;
        } else {
          to_blame_.push_back(net.definitions[each.id]);
        }
      }
    }
  }

  std::vector<variable_id> order_;  ///< among equals, the first wins
  std::vector<double> weights_;
  std::vector<integer> best_;
  std::uint64_t failures_ = 0;
  std::vector<std::uint64_t> blamed_in_;  ///< by variable: the last failure that it was in
  std::vector<const propagator*> to_blame_;
};

}  // namespace backtrack::cp::detail
