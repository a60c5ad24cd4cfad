// MiniZinc turns a `var opt bool` into two Booleans: whether it occurs, and its value, which is
// free where it doesn't. Our library marks each such pair, so that an absent one can count as one.
#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "syntax.hpp"

namespace flatzinc {

struct optional_boolean {
  term occurs;
  std::size_t value;  ///< a variable
};

/// Those whose value is output, and only as the value of one.
inline std::vector<optional_boolean> shown_optional_booleans(const file& whole) {
  std::vector<bool> is_shown(whole.variables.size());
  std::vector<bool> means_more(whole.variables.size());
  for (const output& shown : whole.outputs) {
    const bool is_part = shown.dimensions.empty() && shown.name.starts_with("X_INTRODUCED_");
    for (const term& each : whole.items_of(shown.value)) {
      if (each.what == term::kind::variable) (is_part ? is_shown : means_more)[each.index()] = true;
    }
  }
  std::vector<optional_boolean> all;
  std::optional<term> occurs;
  for (const call& each : whole.constraints) {
    if (each.arguments.size() != 1) continue;
    const term& only = each.arguments[0];
    const bool is_boolean =
        only.what == term::kind::variable && whole.variables[only.index()].is_boolean;
    if (each.name == "backtrack_occurs" && (is_boolean || only.what == term::kind::number)) {
      occurs = only;
      if (is_boolean) means_more[only.index()] = true;
    } else if (each.name == "backtrack_deopt" && occurs && is_boolean) {
      all.push_back({*occurs, only.index()});
    }
  }
  std::erase_if(all, [&](const optional_boolean& each) {
    return !is_shown[each.value] || means_more[each.value];
  });
  return all;
}

}  // namespace flatzinc
