// Checks what `reversible_goal` promises, breadth first from the root and from the goal.
#pragma once

#include <algorithm>
#include <chrono>
#include <cstddef>
#include <deque>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "backtrack/detail/support/clock.hpp"
#include "backtrack/detail/verify/key_audit.hpp"

namespace backtrack::detail {

template <erased P>
class reversal_audit {
  using state = state_t<P>;

 public:
  explicit reversal_audit(const P& p) : problem_{p}, goal_{p.reversible_goal()} {}

  void run(finding_set& found) {
    if (!problem_.is_solution(goal_)) return found.report(name, "is not a solution", {});
    if (const std::optional<fault> met = search(problem_.root())) {
      found.report(name, met->complaint, met->where);
    } else if (const std::optional<fault> beyond = search(goal_)) {
      found.report(name,
                   beyond->complaint + (", at the path " + spell(beyond->where)) + " from the goal",
                   {});
    }
  }

 private:
  static constexpr const char* name = "reversible_goal";
  static constexpr std::chrono::milliseconds time_allowed{100};

  struct open_node {
    state value;
    path where;
  };
  struct fault {
    const char* complaint;
    path where;
  };
  using key_list = std::vector<any_key>;

  std::optional<fault> search(const state& start) {
    const clock::time_point deadline = clock::now() + time_allowed;
    const std::size_t most_nodes =
        std::min<std::size_t>(20'000, (1 << 26) / problem_.is.state_bytes);
    std::unordered_map<any_key, key_list, boost::hash<any_key>> successors;
    std::deque<open_node> nodes{{start, {}}};
    for (std::size_t i = 0; i < nodes.size() && clock::now() < deadline; ++i) {
      const auto& [here, where] = nodes[i];
      const any_key own = problem_.key(here);
      if (problem_.is_solution(here) != (own == problem_.key(goal_)))
        return fault{"needs one key for the only solution, which no other state has", where};
      const std::optional<std::vector<open_node>> children = children_of(nodes[i]);
      if (!children) continue;
      const key_list keys = keys_of(*children);
      if (const auto [known, is_new] = successors.emplace(own, keys); !is_new) {
        if (includes(keys, known->second) && includes(known->second, keys)) continue;
        return fault{"needs equal keys to have equal successors", where};
      }
      for (const open_node& child : *children) {
        const std::optional<std::vector<open_node>> back = children_of(child);
        if (back && !includes(keys_of(*back), {own}))
          return fault{"needs a way back from each move, but none leads to the key before",
                       child.where};
        if (nodes.size() < most_nodes) nodes.push_back(child);
        if (clock::now() >= deadline) break;
      }
    }
    return std::nullopt;
  }

  /// Nothing if it has too many candidates to look at.
  std::optional<std::vector<open_node>> children_of(const open_node& parent) const {
    std::optional<std::vector<open_node>> all{std::in_place};
    candidate_list<P> list{problem_, parent.value};
    for_each_move(list, 0, [&](const move_t<P>& move, std::size_t index) {
      if (index == widest_inspection) {
        all.reset();
      } else if (std::optional<state> child = child_by(problem_, parent.value, move)) {
        all->push_back({std::move(*child), parent.where});
        all->back().where.push_back(index);
      }
      return all.has_value();
    });
    return all;
  }

  key_list keys_of(const std::vector<open_node>& nodes) const {
    key_list keys;
    keys.reserve(nodes.size());
    for (const open_node& each : nodes) keys.push_back(problem_.key(each.value));
    return keys;
  }

  static bool includes(const key_list& all, const key_list& some) {
    return std::ranges::all_of(
        some, [&](const any_key& key) { return std::ranges::count(all, key) > 0; });
  }

  const P& problem_;
  state goal_;
};

}  // namespace backtrack::detail
