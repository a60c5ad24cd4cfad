// `result == f(index)` as clauses. They pass on every hole at once, and need no explanation.
#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "backtrack/detail/cp/formulas/encoder.hpp"

namespace backtrack::cp::detail {

/// The index is not wide. It has an image for each of its values from the lowest on, or none where
/// it can't have that value.
inline void add_lookup_clauses(encoder& to, const view& index,
                               std::span<const std::optional<integer>> images, const view& result) {
  const store& s = to.domains();
  const bool by_bounds = s.is_wide(result.id);
  std::vector<std::pair<integer, integer>> pairs;  // an image, and its index
  for (integer i = index.min(s); const std::optional<integer>& image : images) {
    if (image && result.contains(s, *image)) {
      pairs.emplace_back(*image, i);
    } else {
      to.add_clause({!index.equals(i)});
    }
    ++i;
  }
  std::ranges::sort(pairs);
  int128 gap_start = result.min(s);
  const auto rule_out_below = [&](int128 end) {
    if (by_bounds && gap_start < end)
      to.add_clause({result.at_most(gap_start - 1), !result.at_most(end - 1)});
    for (; !by_bounds && gap_start < end; ++gap_start)
      to.add_clause({!result.equals(clamped(gap_start))});
    gap_start = end + 1;
  };
  for (auto next = pairs.begin(); next != pairs.end();) {
    const integer image = next->first;
    rule_out_below(image);
    const std::vector<fact> is_image =
        by_bounds ? std::vector{result.at_most(image), !result.at_most(int128{image} - 1)}
                  : std::vector{result.equals(image)};
    std::vector<fact> support = is_image;
    for (fact& each : support) each = !each;
    for (; next != pairs.end() && next->first == image; ++next) {
      support.push_back(index.equals(next->second));
      for (const fact& each : is_image) to.add_clause({!support.back(), each});
    }
    to.add_clause(support);
  }
  rule_out_below(int128{result.max(s)} + 1);
}

}  // namespace backtrack::cp::detail
