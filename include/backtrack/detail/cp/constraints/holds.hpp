// A function of the user's says whether the values are allowed.
#pragma once

#include <functional>
#include <memory>
#include <span>
#include <utility>

#include "backtrack/detail/cp/constraints/constraint.hpp"

namespace backtrack::cp::detail {

class user_test final : public constraint {
 public:
  using function = std::function<bool(std::span<const integer>)>;

  explicit user_test(function test) : constraint{"holds", 17}, test_{std::move(test)} {}

  bool holds(std::span<integer> values) const override { return test_(values); }
  residual_ptr make_residual(const store& /*s*/, views items) const override {
    return std::make_unique<residual>(std::move(items), /*checks_forward=*/true);
  }
  bool calls_user() const override { return true; }

 private:
  function test_;
};

}  // namespace backtrack::cp::detail
