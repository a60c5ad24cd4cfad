// The one item takes one of some values.
#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
#include <span>
#include <utility>
#include <vector>
#include "backtrack/detail/cp/constraints/constraint.hpp"

namespace backtrack::cp::detail {

class member final : public constraint {
 public:
  /// They are sorted.
  explicit member(std::vector<integer> values) : constraint{"member"}, values_{std::move(values)} {}

  bool holds(std::span<integer> x) const override {
    return std::ranges::binary_search(values_, x[0]);
  }

  propagator_ptr make_propagator(store& s, views x) const override {
    return std::make_unique<pruner>(s, x[0], values_);
  }

  residual_ptr make_residual(const store& /*s*/, views items) const override {
    return std::make_unique<residual>(std::move(items), /*checks_forward=*/true);
  }

  const std::vector<integer>& values() const { return values_; }

  std::uint64_t hash_of_data() const override { return hash_of(values_); }

 private:
  class pruner final : public propagator {
   public:
    pruner(const store& s, view x, std::span<const integer> values) : x_{x}, values_{values} {
      subscribe(s, x, event::bounds);
      is_idempotent = true;
    }
    bool propagate(store& s) const override { return x_.keep_only(s, values_); }

    /// Its bounds lie between two listed values.
    bool explain(explanation& why) const override {
      const auto next = std::ranges::lower_bound(values_, x_.min(why));
      if (next != values_.begin()) why.because_at_least(x_, int128{next[-1]} + 1);
      if (next != values_.end()) why.because_at_most(x_, int128{std::max(*next - 1, x_.max(why))});
      return next == values_.end() || *next > x_.max(why);
    }

   private:
    view x_;
    std::span<const integer> values_;
  };

  std::vector<integer> values_;
};

}  // namespace backtrack::cp::detail
