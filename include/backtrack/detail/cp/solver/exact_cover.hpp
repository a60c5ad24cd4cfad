// The groups of Booleans of which exactly one is true, in a model that is mostly such groups. To
// take an option of one settles much, and to refuse one next to nothing.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "backtrack/detail/cp/compiler/compiled_model.hpp"

namespace backtrack::cp::detail {

class exact_cover {
 public:
  explicit exact_cover(const compiled_model& model) : groups_of_(model.start.variables()) {
    const store& s = model.start;
    std::size_t size = 0;
    for (const linear_row& each : model.parts.equations) {
      const auto is_member = [&](const weighted_term& x) {
        return x.coefficient() == each.limit && s[x.id].min == 0 && s[x.id].max == 1;
      };
      if (each.terms.size() <= 2 || !std::ranges::all_of(each.terms, is_member)) continue;
      for (const weighted_term& x : each.terms) ++groups_of_[x.id];
      size += each.terms.size();
      groups_.push_back(&each);
    }
    const auto options = std::ranges::count_if(groups_of_, [](int each) { return each > 1; });
    if (2 * options <= std::ssize(model.written.variables)) groups_of_ = {};
    if (groups_of_.empty() || size > 50'000) groups_ = {};  // too many to look at for each guess
  }

  bool is_option(variable_id id) const { return id < groups_of_.size() && groups_of_[id] > 1; }

  /// Takes the first option of the group that has the fewest left, if one has any.
  std::optional<fact> tightest(const store& s) const {
    const auto is_open = [&](const weighted_term& x) { return !s[x.id].is_fixed(); };
    const linear_row* best = nullptr;
    for (std::ptrdiff_t fewest = PTRDIFF_MAX; const linear_row* each : groups_) {
      const std::ptrdiff_t left = std::ranges::count_if(each->terms, is_open);
      if (left == 0 || left >= fewest) continue;
      fewest = left;
      best = each;
    }
    if (best == nullptr) return std::nullopt;
    return fact{relation::above, std::ranges::find_if(best->terms, is_open)->id, 0};
  }

 private:
  std::vector<const linear_row*> groups_;
  std::vector<int> groups_of_;  ///< by variable: how many
};

}  // namespace backtrack::cp::detail
