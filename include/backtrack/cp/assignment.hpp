// The state of a model's search, which in a solution gives every expression its value.
#pragma once

#include <concepts>
#include <cstdint>
#include <memory>
#include <optional>
#include <ostream>
#include <string>
#include <utility>
#include <vector>

#include "backtrack/cp/expression.hpp"
#include "backtrack/detail/cp/plain_tree/search_state.hpp"
#include "backtrack/detail/cp/plain_tree/solution.hpp"
#include "backtrack/detail/search/library_problem.hpp"

namespace backtrack::cp {

/// It may outlive its model. Its members throw std::invalid_argument for another model's variable.
class assignment {
 public:
  /// A copy of a solution keeps only its values. No copy can undo the moves that led to it.
  BACKTRACK_CP_COMPILED assignment(const assignment& other);
  BACKTRACK_CP_COMPILED assignment(assignment&& other) noexcept;
  assignment& operator=(const assignment& other) { return *this = assignment{other}; }
  BACKTRACK_CP_COMPILED assignment& operator=(assignment&& other) noexcept;
  BACKTRACK_CP_COMPILED ~assignment();

  /// Whether `x` has one value left. In a solution every variable has.
  bool is_set(const variable& x) const { return find(*x.formula()).has_value(); }

  /// Those that propagation has left to `x`, in rising order; none if it has failed. Throws
  /// std::invalid_argument if there are more than 65,536.
  BACKTRACK_CP_COMPILED std::vector<std::int64_t> values(const variable& x) const;

  /// Throws std::invalid_argument if it is not set.
  std::int64_t operator[](const variable& x) const { return value_of(*x.formula()); }

  /// Also throws std::domain_error if it divides by zero or has an index out of range, and
  /// std::overflow_error.
  BACKTRACK_CP_COMPILED std::int64_t operator[](const expression& e) const;

  /// Writes each variable's name and value, such as `x0 = 3, x1 = ?`.
  template <std::same_as<assignment> Same>
  friend std::ostream& operator<<(std::ostream& out, const Same& a) {
    return out << static_cast<const assignment&>(a).text();
  }

 private:
  friend model;
  template <std::destructible>
  friend struct backtrack::detail::library_hooks;

  explicit assignment(detail::solution_ptr found) : solution_{std::move(found)} {}
  explicit assignment(detail::search_state state)
      : state_{std::make_unique<detail::search_state>(std::move(state))} {}

  BACKTRACK_CP_COMPILED std::string text() const;
  BACKTRACK_CP_COMPILED std::optional<std::int64_t> find(const detail::formula& x) const;
  BACKTRACK_CP_COMPILED std::int64_t value_of(const detail::formula& x) const;

  // One of the two is set.
  std::unique_ptr<detail::search_state> state_;
  detail::solution_ptr solution_;
};

}  // namespace backtrack::cp
