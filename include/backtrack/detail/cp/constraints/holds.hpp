// A function of the user's says whether the values are allowed.
#pragma once

#include <concepts>
#include <memory>
#include <span>
#include <utility>
#include "backtrack/detail/cp/constraints/constraint.hpp"

namespace backtrack::cp::detail {

template <std::predicate<std::span<const integer>> Test>
class user_test final : public constraint {
 public:
  explicit user_test(Test test) : constraint{17}, test_{std::move(test)} {}

  bool holds(std::span<integer> values) const override {
    return test_(std::span<const integer>{values});
  }

  residual_ptr make_residual(const store& /*s*/, views items) const override {
    return std::make_unique<residual>(std::move(items), /*checks_forward=*/true);
  }

  bool calls_user() const override { return true; }

 private:
  Test test_;
};

}  // namespace backtrack::cp::detail
