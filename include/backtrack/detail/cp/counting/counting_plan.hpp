// What counting does at each variable, worked out once.
//
// A component is the subtree of a variable. What has been decided above it reaches it only through
// the constraints that have variables on both sides, so its key is their residuals. Whatever else
// its variables have lost is in none of its solutions, and needn't be in the key.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>
#include "backtrack/detail/cp/counting/pseudo_tree.hpp"

namespace backtrack::cp::detail {

class counting_plan {
 public:
  /// A factor, and how many of its variables are above some node.
  struct factor_at {
    const factor* which;
    std::size_t decided;
  };

  struct node {
    variable_list children;

    // Its key.
    std::vector<factor_at> residuals;
    variable_list boundary;  ///< their domains stand for the residuals of constraints on them alone

    // Once it is decided.
    std::vector<factor_at> followers;  ///< the residuals that learn its value
    std::vector<const factor*> due;    ///< they are checked in full, or in their last variable
    bool has_lazy_due = false;
    std::size_t work = 0;  ///< of running its propagators once

    /// Of a leaf: the factors that may not have taken from it all that they rule out.
    std::vector<const factor*> unchecked;
  };

  /// It throws `search_halted` if the keys would be far too long for counting to end.
  counting_plan(factor_graph& graph, pseudo_tree chosen, shared_limits& memory)
      : tree{std::move(chosen)},
        nodes(tree.parents.size()),
        boundary_from_(nodes.size(), none),
        memory_{memory},
        entries_left_{(std::size_t{1} << 22) + 64 * nodes.size()} {
    for (const variable_id id : tree.order) nodes[tree.parents[id]].children.push_back(id);
    for (factor& each : graph.factors) {
      throw_if_halted(graph.root);
      add(each, graph.root);
    }
    for (const variable_id id : tree.order) {
      throw_if_halted(graph.root);
      for (variable_id at = id; boundary_from_[id] != none && tree.depths[at] > boundary_from_[id];
           at = tree.parents[at]) {
        charge_entry();
        nodes[at].boundary.push_back(id);
      }
    }
  }

  const pseudo_tree tree;
  std::vector<node> nodes;  ///< by variable

 private:
  static constexpr std::uint32_t none = ~std::uint32_t{0};

  void add(factor& f, const store& root) {
    variable_list& scope = f.scope;
    std::ranges::sort(scope, {}, [this](variable_id id) { return tree.depths[id]; });
    const bool checks_forward = !scope.empty() && f.checks_forward(root, scope.back());
    const std::size_t needed = scope.size() - (checks_forward ? 1 : 0);  // before it is due
    const variable_id due_at = needed == 0 ? 0 : scope[needed - 1];
    nodes[due_at].due.push_back(&f);
    nodes[due_at].has_lazy_due = nodes[due_at].has_lazy_due || f.is_lazy;
    for (const variable_id id : scope)
      nodes[id].work += f.is_lazy ? 0 : (scope.size() + 1) * f.own.size();
    if (scope.empty()) return;
    if (!checks_forward) nodes[scope.back()].unchecked.push_back(&f);
    if (checks_forward && needed > 0)
      boundary_from_[scope.back()] = std::min(boundary_from_[scope.back()], tree.depths[due_at]);
    if (needed < 2) return;

    if (!memory_.claim_memory(f.needs->arrange(root, scope))) memory_.run_out_of_memory();
    for (std::size_t decided = 1; decided < needed; ++decided) {
      nodes[scope[decided - 1]].followers.push_back({&f, decided - 1});
      for (variable_id at = scope[decided]; at != scope[decided - 1]; at = tree.parents[at]) {
        charge_entry();
        nodes[at].residuals.push_back({&f, decided});
      }
    }
  }

  void charge_entry() {
    if (entries_left_-- == 0 || !memory_.claim_memory(24)) memory_.run_out_of_memory();
  }

  std::vector<std::uint32_t> boundary_from_;  ///< by variable: below this depth it is in the keys
  shared_limits& memory_;
  std::size_t entries_left_;
};

}  // namespace backtrack::cp::detail
