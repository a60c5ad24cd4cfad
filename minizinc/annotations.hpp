// The search annotations, as rules for `branch_on` and as hints.
#pragma once

#include <algorithm>
#include <backtrack/constraints.hpp>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <utility>
#include <vector>
#include "syntax.hpp"

namespace flatzinc {

struct search_rule {
  std::vector<std::size_t> variables;
  backtrack::cp::next_variable next;
  backtrack::cp::first_value value;
};

/// What has no equivalent gives way to the nearest rule that we have, or is left out.
inline std::vector<search_rule> search_rules(const file& whole) {
  namespace cp = backtrack::cp;
  std::vector<search_rule> rules;
  for (terms left{whole.search.rbegin(), whole.search.rend()}; !left.empty();) {
    const term next = left.back();
    left.pop_back();
    const std::string_view name = whole.name_of(next);
    if (name != "seq_search" && name != "int_search" && name != "bool_search") continue;
    const terms& given = whole.calls[next.index()].arguments;
    if (name == "seq_search" && given.size() == 1)
      left.insert(left.end(), whole.items_of(given[0]).rbegin(), whole.items_of(given[0]).rend());
    if (name == "seq_search" || given.size() < 3) continue;

    search_rule& made = rules.emplace_back(search_rule{{}, cp::in_order, cp::lowest});
    for (const term& each : whole.items_of(given[0])) {
      if (each.what == term::kind::variable) made.variables.push_back(each.index());
    }
    const std::string_view which = whole.name_of(given[1]);
    if (which == "first_fail" || which == "most_constrained" || which == "dom_w_deg")
      made.next = cp::fewest_values;
    if (which == "smallest") made.next = cp::lowest_min;
    if (which == "largest") made.next = cp::highest_max;
    const std::string_view value = whole.name_of(given[2]);
    if (value == "indomain_max" || value == "outdomain_min") made.value = cp::highest;
    if (value == "indomain_split" || value == "indomain_interval") made.value = cp::lower_half;
    if (value == "indomain_reverse_split") made.value = cp::upper_half;
    if (value == "indomain_median") made.value = cp::median_value;
    if (value == "indomain_middle") made.value = cp::middle_value;
    if (value == "indomain_random") made.value = cp::random_value;
  }
  return rules;
}

/// Each variable of a `warm_start`, with its value. The last of several counts, which is the one
/// that is written first.
inline std::vector<std::pair<std::size_t, std::int64_t>> warm_starts(const file& whole) {
  std::vector<std::pair<std::size_t, std::int64_t>> hints;
  for (terms left = whole.search; !left.empty();) {
    const term next = left.back();
    left.pop_back();
    const std::string_view name = whole.name_of(next);
    if (name != "seq_search" && name != "warm_start_array" && name != "warm_start") continue;
    const terms& given = whole.calls[next.index()].arguments;
    if (given.size() == 1)
      left.insert(left.end(), whole.items_of(given[0]).begin(), whole.items_of(given[0]).end());
    if (given.size() != 2) continue;
    const std::span<const term> items = whole.items_of(given[0]);
    const std::span<const term> values = whole.items_of(given[1]);
    for (std::size_t i = 0; i < std::min(items.size(), values.size()); ++i) {
      if (items[i].what == term::kind::variable && values[i].what == term::kind::number)
        hints.emplace_back(items[i].index(), values[i].value);
    }
  }
  return hints;
}

}  // namespace flatzinc
