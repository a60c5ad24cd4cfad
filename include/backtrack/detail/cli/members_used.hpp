// For `--stats`: which optional members of a problem a search has used. A misspelt one shows as
// not found.
#pragma once

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

#include "backtrack/detail/problem/members.hpp"

namespace backtrack::detail {

using member_names = std::vector<std::string_view>;

template <problem P>
member_names optional_members() {
  member_names found;
  if (has_undo<P>) found.emplace_back("undo");
  if (has_key<P>) found.emplace_back("key");
  if (has_lower_bound<P>) found.emplace_back("lower_bound");
  if (has_lower_bound_from<P>) found.emplace_back("lower_bound_from");
  if (has_upper_bound<P>) found.emplace_back("upper_bound");
  if (has_upper_bound_from<P>) found.emplace_back("upper_bound_from");
  if (has_dominance_key<P>) found.emplace_back("dominance_key");
  if (has_dominates<P>) found.emplace_back("dominates");
  if (has_guide<P>) found.emplace_back("guide");
  if (has_fewest_moves<P>) found.emplace_back("fewest_moves");
  if (has_restart<P>) found.emplace_back("restart");
  if (has_must_be_below<P>) found.emplace_back("must_be_below");
  if (has_must_be_above<P>) found.emplace_back("must_be_above");
  return found;
}

/// The members that a problem has, and those that a search looks for.
struct member_use {
  member_names present{};
  member_names sought{};

  /// A line, or nothing where there is no more to say than that a model has neither `undo` nor
  /// `key`.
  std::string describe() const {
    const auto list = [](const char* verb, const member_names& names, const member_names& others,
                         bool among) {
      std::string text;
      for (const std::string_view name : names) {
        if ((std::ranges::count(others, name) > 0) == among)
          text.append(text.empty() ? verb : ", ").append(name);
      }
      return text;
    };
    const bool is_plain = std::ranges::all_of(
        sought, [](std::string_view name) { return name == "undo" || name == "key"; });
    if (present.empty() && is_plain) return "";
    const std::string line = list("; uses ", present, sought, true) +
                             list("; ignores ", present, sought, false) +
                             list("; finds no ", sought, present, false);
    return "the search" + line.substr(1) + '\n';
  }
};

}  // namespace backtrack::detail
