// The search annotations, as rules for `branch_on`.
#pragma once

#include <backtrack/constraints.hpp>
#include <cstddef>
#include <string_view>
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
  const auto name_of = [&](const term& t) {
    return t.what == term::kind::call ? whole.calls[t.index()].name : "";
  };
  std::vector<search_rule> rules;
  for (terms left{whole.search.rbegin(), whole.search.rend()}; !left.empty();) {
    const term next = left.back();
    left.pop_back();
    const std::string_view name = name_of(next);
    if (name != "seq_search" && name != "int_search" && name != "bool_search") continue;
    const terms& given = whole.calls[next.index()].arguments;
    if (name == "seq_search" && given.size() == 1)
      left.insert(left.end(), whole.items_of(given[0]).rbegin(), whole.items_of(given[0]).rend());
    if (name == "seq_search" || given.size() < 3) continue;

    search_rule& made = rules.emplace_back(search_rule{{}, cp::in_order, cp::lowest});
    for (const term& each : whole.items_of(given[0])) {
      if (each.what == term::kind::variable) made.variables.push_back(each.index());
    }
    const std::string_view which = name_of(given[1]);
    if (which == "first_fail" || which == "most_constrained" || which == "dom_w_deg")
      made.next = cp::fewest_values;
    if (which == "smallest") made.next = cp::lowest_min;
    if (which == "largest") made.next = cp::highest_max;
    const std::string_view value = name_of(given[2]);
    if (value == "indomain_max" || value == "outdomain_min") made.value = cp::highest;
    if (value == "indomain_split" || value == "indomain_interval") made.value = cp::lower_half;
    if (value == "indomain_reverse_split") made.value = cp::upper_half;
  }
  return rules;
}

}  // namespace flatzinc
