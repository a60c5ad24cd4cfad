// A constraint or a definition, as counting sees it.
#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>
#include <span>
#include <vector>
#include "backtrack/detail/cp/kernel/propagator.hpp"
#include "backtrack/detail/cp/kernel/residual.hpp"

namespace backtrack::cp::detail {

struct factor {
  /// Finds the variables that are open at the root.
  void find_scope(const store& root) {
    for (const view& x : needs->items()) scope.push_back(x.id);
    if (result) scope.push_back(result->id);
    std::erase_if(scope, [&](variable_id id) { return root[id].is_fixed(); });
    std::ranges::sort(scope);
    scope.erase(std::unique(scope.begin(), scope.end()), scope.end());
    if (is_required() && scope.size() > 1) choice = needs->as_choice(root);
  }

  bool cannot_fail(const store& s) const {
    if (!result) return needs->is_sure(s, is_wanted);
    return result->is_fixed(s) && needs->is_sure(s, result->min(s) == 1);
  }

  bool is_required() const { return !result && is_wanted; }

  bool determines(variable_id id) const {
    return result ? result->id == id : is_wanted && needs->determines(id);
  }

  /// Whether its propagators leave that variable just the values that fit, once the rest are fixed.
  bool checks_forward(const store& root, variable_id last) const {
    return (result && result->id == last) || needs->checks_forward(root, last, is_required());
  }

  /// Returns false if it can't hold.
  bool write(frontier& here) const {
    if (is_required()) return needs->write(here);
    if (result) here.add_if_decided(*result);
    const std::size_t before = here.key.size();
    here.add(1);
    if (needs->write(here)) return true;
    here.key.resize(before);
    here.add(0);
    return true;
  }

  residual_ptr needs;
  bool is_wanted = true;         ///< or else its opposite is required
  std::optional<view> result{};  ///< or else it defines this
  std::vector<const propagator*> own{};
  bool is_lazy = false;     ///< its propagators take too long to run at each change
  variable_id defines = 0;  ///< an auxiliary variable
  std::vector<variable_id> scope{};
  choice_kind choice = choice_kind::none;  ///< among those
};

}  // namespace backtrack::cp::detail
