// Which variables each constraint of a compiled model has, and the reverse.
#pragma once

#include <cstddef>
#include <cstdint>
#include <numeric>
#include <span>
#include <vector>

#include "backtrack/detail/cp/compiler/compiled_model.hpp"

namespace backtrack::cp::detail {

class constraint_graph {
 public:
  /// It leaves out the variables that are fixed at this `root`.
  constraint_graph(const compiled_model& model, const store& root)
      : first_use_(model.start.variables() + 2) {
    for (const propagator_ptr& each : model.all)
      add(std::span<const subscription>{each->subscriptions}, root);
    for (const conditional_row& each : model.rows) add(std::span{each.subscriptions}, root);
    for (std::size_t first = 0; const std::size_t end : model.clause_ends) {
      add(std::span{model.clauses}.subspan(first, end - first), root);
      first = end;
    }
    for (const variable_id id : variables_) ++first_use_[id + 2];
    std::partial_sum(first_use_.begin(), first_use_.end(), first_use_.begin());
    uses_.resize(variables_.size());
    for (std::uint32_t constraint = 0; constraint + 1 < first_variable_.size(); ++constraint) {
      for (const variable_id id : variables_of(constraint))
        uses_[first_use_[id + 1]++] = constraint;
    }
  }

  std::span<const variable_id> variables_of(std::uint32_t constraint) const {
    return {variables_.data() + first_variable_[constraint],
            variables_.data() + first_variable_[constraint + 1]};
  }
  std::span<const std::uint32_t> constraints_of(variable_id id) const {
    return {uses_.data() + first_use_[id], uses_.data() + first_use_[id + 1]};
  }

 private:
  template <class Item>
    requires requires(Item item) { item.id; }
  void add(std::span<const Item> items, const store& root) {
    for (const Item& each : items) {
      if (!root[each.id].is_fixed()) variables_.push_back(each.id);
    }
    if (variables_.size() < first_variable_.back() + 2)
      return variables_.resize(first_variable_.back());
    first_variable_.push_back(variables_.size());
  }

  std::vector<variable_id> variables_;
  std::vector<std::size_t> first_variable_{0};
  std::vector<std::uint32_t> uses_;
  std::vector<std::size_t> first_use_;
};

}  // namespace backtrack::cp::detail
