// The words for domains, removals and failures.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>
#include "backtrack/detail/cp/plain_tree/narration.hpp"

namespace backtrack::cp::detail {

inline std::vector<std::pair<variable_id, std::string>> shown_variables(
    const specification& written, const variable_names& names) {
  std::vector<std::pair<variable_id, std::string>> all{names.begin(), names.end()};
  for (std::size_t i = 0; i < written.variables.size() && names.empty(); ++i)
    all.emplace_back(id_of(*written.variables[i]), 'x' + std::to_string(i));
  return all;
}

/// Such as "0, 2, 5..9": the values that a variable has in `s`, but not in `without`.
inline std::string list_values(variable_id id, const store& s, const store* without = nullptr) {
  std::vector<std::pair<integer, integer>> runs;
  const auto add = [&](integer first, integer last) {
    if (first > last) return;
    if (runs.empty() || runs.back().second + 1 < first) runs.emplace_back(first, last);
    runs.back().second = last;
  };
  const domain& listed = s.is_interval(id) && without != nullptr ? (*without)[id] : s[id];
  add(s[id].min, listed.min - 1);
  if (without == nullptr && s.is_interval(id)) add(listed.min, listed.max);
  for (integer value = listed.min;
       value <= listed.max && !(without != nullptr ? *without : s).is_interval(id); ++value) {
    if (s.contains(id, value) && (without == nullptr || !without->contains(id, value)))
      add(value, value);
  }
  add(listed.max + 1, s[id].max);
  std::string text;
  for (const auto& [first, last] : runs) {
    text.append(text.empty() ? "" : ", ").append(std::to_string(first));
    if (last > first) text.append(last > first + 1 ? ".." : ", ").append(std::to_string(last));
  }
  return text;
}

inline std::string name_requirement(const specification& written, std::uint32_t index) {
  if (index >= written.requirements.size())
    return "the listed values of a variable, or the objective";
  const auto& [condition, name, where] = written.requirements[index];
  if (!name.empty()) return "the requirement \"" + name + '"';
  const std::string_view file = where.file_name();
  return "the requirement at " + std::string{file.substr(file.find_last_of("/\\") + 1)} + ':' +
         std::to_string(where.line());
}

std::string describe_values(const search_state& here, const variable_names& names) {
  constexpr std::size_t longest = 2000;
  const auto shown = shown_variables(*here.written(), names);
  std::string text = "Values left:";
  for (const auto& [id, name] : shown) {
    if (text.size() > longest) return text + "\n...";
    if (shown.size() <= 30 || !here.domains()[id].is_fixed())
      text.append("\n").append(name).append(": ").append(list_values(id, here.domains()));
  }
  return text;
}

std::string describe_root(const search_state& root) {
  if (root.is_solved()) return "Propagation alone solves it, so there is nothing to guess.";
  if (!root.has_failed()) return "";
  return "Before any guess, there is no way to meet " +
         name_requirement(*root.written(), root.broken()) + '.';
}

move_effect describe_effect(const search_state& parent, const decision& move,
                            const variable_names& names) {
  constexpr std::size_t longest = 400;
  search_state child = parent;
  if (!child.apply(move, nullptr))
    return {true, "With it, there is no way to meet " +
                      name_requirement(*parent.written(), child.broken()) + '.'};
  store given = parent.domains();  // what the move itself says needs no mention
  given.watch(parent.model().net.watchers(false));
  if (move.assumed) move.assumed->enforce(given);
  std::string removed;
  for (const auto& [id, name] : shown_variables(*parent.written(), names)) {
    if (child.domains().size(id) == given.size(id)) continue;
    if (removed.size() > longest) return {false, removed + "; and more."};
    removed.append(removed.empty() ? "It removes " : "; ")
        .append(list_values(id, given, &child.domains()))
        .append(" from ")
        .append(name);
  }
  return {false, removed.empty() ? "It removes nothing more." : removed + '.'};
}

}  // namespace backtrack::cp::detail
