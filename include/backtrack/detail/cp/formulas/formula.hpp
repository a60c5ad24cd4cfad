// What the user has written: an operation on other formulas. A formula never changes, and may be
// shared. Chains of them can be very long, so nothing here or elsewhere recurses on one.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "backtrack/detail/cp/kernel/numbers.hpp"

namespace backtrack::cp::detail {

/// The compiler rewrites sums, comparisons and connectives, so it knows them by kind. Every other
/// function and constraint is an `operation`. `checkpoint_identity` hashes these numbers.
enum class kind {
  constant = 0,
  variable = 1,
  sum = 2,
  multiple = 3,  ///< a product with a fixed factor
  negation = 10,
  conjunction = 11,
  disjunction = 12,
  at_most = 13,
  equal = 14,
  operation
};

class operation;
struct formula;
using formula_ptr = std::shared_ptr<const formula>;
using formulas = std::vector<formula_ptr>;

/// Copies of a model share their variables, and may name them on different threads. So a name is
/// never changed, and a new one goes in front.
struct given_name {
  std::string text;
  const given_name* earlier = nullptr;
};

/// Each has a value for every assignment. Where the user's expression has none, `defined` is false.
struct formula {
  kind what = kind::constant;
  std::shared_ptr<const operation> applies{};  ///< if that is its kind
  formulas operands{};
  formula_ptr defined{};  ///< null if it always is
  integer min = 0;
  integer max = 0;
  bool may_overflow = false;  ///< it or any formula below it; `min` and `max` then mean nothing
  std::uint64_t hash = 0;
  std::size_t index = 0;    ///< of a variable, in its model
  bool calls_user = false;  ///< it or any formula below it calls a function of the user's
  bool has_helper = false;  ///< it or any formula below it is a helper variable

  /// Once a model has accepted it: the variable below it that was made last. Any model that has
  /// that one has the others too.
  mutable std::atomic<const formula*> last_variable{nullptr};
  mutable std::atomic<const given_name*> name{nullptr};  ///< of a variable

  formula() = default;
  formula(const formula&) = delete;
  formula& operator=(const formula&) = delete;

  /// Holds on to the parts of each formula that it destroys, so that one's destructor is shallow.
  ~formula() {
    for (const given_name* next = name; next != nullptr;) delete std::exchange(next, next->earlier);
    formulas held = std::move(operands);
    if (defined) held.push_back(std::move(defined));
    while (!held.empty()) {
      const formula_ptr last = std::move(held.back());
      held.pop_back();
      if (last.use_count() > 1) continue;
      held.insert(held.end(), last->operands.begin(), last->operands.end());
      if (last->defined) held.push_back(last->defined);
    }
  }

  hull range() const { return {min, max}; }
  bool is_fixed() const { return min == max; }
};

[[noreturn]] inline void refuse(const std::string& why) {
  throw std::invalid_argument{"backtrack: " + why};
}

inline void check_lengths(const std::string& what, std::size_t first, std::size_t second) {
  if (first != second)
    refuse(what + " needs lists of one length, but got " + std::to_string(first) + " and " +
           std::to_string(second) + " items");
}

}  // namespace backtrack::cp::detail
