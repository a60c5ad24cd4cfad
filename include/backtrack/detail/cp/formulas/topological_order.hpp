// A walk through formulas that takes no call stack.
#pragma once

#include <concepts>
#include <cstddef>
#include <initializer_list>
#include <unordered_map>
#include <utility>
#include <vector>
#include "backtrack/detail/cp/formulas/formula.hpp"

namespace backtrack::cp::detail {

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
