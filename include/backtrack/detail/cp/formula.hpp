// What the user has written: an operation on other formulas. A formula never changes, and may be
// shared. Chains of them can be very long, so nothing here or elsewhere recurses on one.
#pragma once

#include <atomic>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <unordered_map>
#include <utility>
#include <vector>

#include "backtrack/detail/cp/numbers.hpp"

namespace backtrack::cp::detail {

/// `checkpoint_identity` hashes their numbers, so new ones go at the end.
enum class operation {
  constant,
  variable,
  sum,
  product,
  quotient,
  remainder,
  absolute,
  minimum,
  maximum,
  element,  ///< the index is the last operand
  // The conditions, whose value is 0 or 1.
  negation,
  conjunction,
  disjunction,
  at_most,
  equal,
  all_different,
  table,
  holds
};

struct formula;
using formula_ptr = std::shared_ptr<const formula>;
using formulas = std::vector<formula_ptr>;

/// Whether a condition is true of these values. It may change them.
using value_test = std::function<bool(std::span<integer>)>;

/// Sorted, and all different.
using table_rows = std::vector<std::vector<int>>;

/// Each has a value for every assignment. Where the user's expression has none, `defined` is false.
struct formula {
  operation what = operation::constant;
  formulas operands{};
  formula_ptr defined{};  ///< null if it always is
  integer min = 0;
  integer max = 0;
  bool may_overflow = false;  ///< it or any formula below it; `min` and `max` then mean nothing
  std::uint64_t hash = 0;
  std::size_t index = 0;  ///< of a variable, in its model
  value_test test{};      ///< for all_different, table and holds
  std::shared_ptr<const table_rows> rows{};
  bool calls_user = false;  ///< it or any formula below it is a `holds`

  /// Once a model has accepted it: the variable below it that was made last. Any model that has
  /// that one has the others too.
  mutable std::atomic<const formula*> last_variable{nullptr};

  formula() = default;
  formula(const formula&) = delete;
  formula& operator=(const formula&) = delete;

  /// Holds on to the parts of each formula that it destroys, so that one's destructor is shallow.
  ~formula() {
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

/// The formulas at and below some roots, each once, and each after its operands.
class topological_order {
 public:
  /// It goes below only those that it `opens`.
  template <std::predicate<const formula&> Opens>
  topological_order(std::initializer_list<const formula*> roots, Opens opens) {
    std::vector<std::pair<const formula*, std::size_t>> stack;  // each with its next operand
    for (const formula* root : roots) {
      if (!place_.contains(root)) stack.emplace_back(root, 0);
      while (!stack.empty()) {
        const formula* const top = stack.back().first;
        const std::size_t next = stack.back().second++;
        if (next == top->operands.size() || !opens(*top)) {
          place_.emplace(top, order_.size());
          order_.push_back(top);
          stack.pop_back();
        } else if (!place_.contains(top->operands[next].get())) {
          stack.emplace_back(top->operands[next].get(), 0);
        }
      }
    }
  }

  explicit topological_order(const formula& root)
      : topological_order{{&root}, [](const formula& /*any*/) { return true; }} {}

  std::size_t size() const { return order_.size(); }
  const formula& operator[](std::size_t place) const { return *order_[place]; }
  std::size_t place_of(const formula& member) const { return place_.at(&member); }
  auto begin() const { return order_.begin(); }
  auto end() const { return order_.end(); }

 private:
  std::vector<const formula*> order_;
  std::unordered_map<const formula*, std::size_t> place_;
};

}  // namespace backtrack::cp::detail
