// The state of a model's search, which in a solution gives every expression its value.
#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>
#include <utility>

#include "backtrack/cp/expression.hpp"
#include "backtrack/detail/cp/evaluate.hpp"
#include "backtrack/detail/cp/search_state.hpp"

namespace backtrack::cp {

/// It may outlive its model. Its members throw std::invalid_argument for another model's variable.
class assignment {
 public:
  /// Whether `x` has one value left. In a solution every variable has.
  bool is_set(const variable& x) const { return domain_of(*x.formula()).is_fixed(); }

  /// Throws std::invalid_argument if it is not set.
  std::int64_t operator[](const variable& x) const { return value_of(*x.formula()); }

  /// Also throws std::domain_error if it divides by zero or has an index out of range, and
  /// std::overflow_error.
  std::int64_t operator[](const expression& e) const {
    const auto variable_value = [this](const detail::formula& x) { return value_of(x); };
    const detail::formula_ptr f = e.formula();
    if (f->defined && detail::evaluate(*f->defined, variable_value) == 0)
      throw std::domain_error{
          "backtrack: this expression divides by zero, or has an index out of range"};
    return detail::evaluate(*f, variable_value);
  }

 private:
  friend model;
  explicit assignment(detail::search_state state) : state_{std::move(state)} {}

  const detail::domain& domain_of(const detail::formula& x) const {
    detail::check_owner(state_.net().written.variables, x);
    return state_.domains()[detail::id_of(x)];
  }

  std::int64_t value_of(const detail::formula& x) const {
    const detail::domain& values = domain_of(x);
    if (!values.is_fixed())
      detail::refuse("variable " + std::to_string(x.index) + " has no value yet; ask `is_set`");
    return values.min;
  }

  detail::search_state state_;
};

}  // namespace backtrack::cp
