// The state of a model's search, which in a solution gives every expression its value.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>
#include "backtrack/detail/cp/searches/solution.hpp"

#include "backtrack/cp/expression.hpp"
#include "backtrack/detail/cp/formulas/evaluate.hpp"
#include "backtrack/detail/cp/searches/search_state.hpp"

namespace backtrack::cp {

/// It may outlive its model. Its members throw std::invalid_argument for another model's variable.
class assignment {
 public:
  /// A copy of a solution keeps only its values. No copy can undo the moves that led to it.
  assignment(const assignment& other) : solution_{other.solution_} {
    if (other.state_ && other.state_->is_solved()) {
      solution_ = std::make_shared<const solution>(other.state_->written(), other.state_->domains(),
                                                   other.state_->objective());
    } else if (other.state_) {
      state_ = std::make_unique<detail::search_state>(*other.state_);
    }
  }
  assignment(assignment&&) = default;
  assignment& operator=(const assignment& other) { return *this = assignment{other}; }
  assignment& operator=(assignment&&) = default;
  ~assignment() = default;

  /// Whether `x` has one value left. In a solution every variable has.
  bool is_set(const variable& x) const { return find(*x.formula()).has_value(); }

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

  /// For the library's own use.
  std::int64_t backtrack_value_of(const detail::formula& x) const { return value_of(x); }
  std::size_t backtrack_heap_bytes() const {
    return state_ ? sizeof *state_ + state_->heap_bytes()
                  : 2 * sizeof(solution) + detail::heap_bytes_of(solution_->values);
  }
  std::size_t backtrack_growth_bytes() const { return state_ ? state_->growth_bytes() : 0; }

 private:
  friend model;

  using solution = detail::solution;

  explicit assignment(std::shared_ptr<const solution> found) : solution_{std::move(found)} {}
  explicit assignment(detail::search_state state)
      : state_{std::make_unique<detail::search_state>(std::move(state))} {}

  std::optional<std::int64_t> find(const detail::formula& x) const {
    detail::check_owner((state_ ? state_->written() : solution_->written)->variables, x);
    if (!state_) return solution_->values[x.index];
    const detail::domain& values = state_->domains()[detail::id_of(x)];
    return values.is_fixed() ? std::optional{values.min} : std::nullopt;
  }

  std::int64_t value_of(const detail::formula& x) const {
    const std::optional<std::int64_t> value = find(x);
    if (!value)
      detail::refuse("variable " + std::to_string(x.index) + " has no value yet; ask `is_set`");
    return *value;
  }

  // One of the two is set.
  std::unique_ptr<detail::search_state> state_;
  std::shared_ptr<const solution> solution_;
};

}  // namespace backtrack::cp
