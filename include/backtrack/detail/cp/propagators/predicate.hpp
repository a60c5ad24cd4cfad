// A function says whether the values are allowed. It is asked once at most one variable is open.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <utility>

#include "backtrack/detail/cp/formula.hpp"
#include "backtrack/detail/cp/propagator.hpp"

namespace backtrack::cp::detail {

class predicate final : public testable {
 public:
  /// The constraint is that `test`, which must outlive it, gives `wanted`.
  predicate(store& s, views arguments, const value_test& test, bool wanted)
      : arguments_{std::move(arguments)}, test_{test}, wanted_{wanted} {
    s.reserve_scratch(arguments_.size());
    subscribe_to_fixing(s, arguments_);
    is_idempotent = true;
  }

  bool propagate(store& s) const override {
    const std::optional<variable_id> open = last_open(s, arguments_);
    return !open || s.keep_if(*open, [&](integer value) {
      return !s.is_halted() && allows(s, *open, value);
    });
  }

  std::optional<bool> truth(store& s) const override {
    return last_open(s, arguments_) == 0U ? std::optional{allows(s, 0, 0)} : std::nullopt;
  }

 private:
  bool allows(store& s, variable_id open, integer value) const {
    const std::span<integer> values = s.scratch(arguments_.size());
    for (std::size_t i = 0; const view& x : arguments_)
      values[i++] = x.id == open ? x.of(value) : x.min(s);
    return test_(values) == wanted_;
  }

  views arguments_;
  const value_test& test_;
  bool wanted_;
};

}  // namespace backtrack::cp::detail
