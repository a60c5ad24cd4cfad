// Checks a key where moves run in cycles, so that a depth-first search meets no solution.
#pragma once

#include <algorithm>
#include <deque>
#include <functional>
#include <unordered_map>
#include <vector>
#include "backtrack/detail/support/clock.hpp"
#include "backtrack/detail/support/stable_hash.hpp"
#include "backtrack/detail/verify/key_audit.hpp"

namespace backtrack::detail {

/// It can't trust the key to tell where it has been, so it goes on from several states of each.
template <erased P>
class breadth_first_audit {
  using state = state_t<P>;

 public:
  /// States with equal keys are told apart by their values, or else by the keys just below them.
  /// The first fails where a state holds its history, and the second where two differ only deeper.
  breadth_first_audit(const P& p, bool by_value) : problem_{p}, by_value_{by_value} {}

  void run(finding_set& found) {
    key_audit<P> keys;
    search(clock::now() + time_allowed);
    // The moves to a solution must also lead to one from all states with a key on the way.
    const clock::time_point deadline = clock::now() + time_allowed;
    for (const std::size_t solution : solutions_) {
      const path witness = path_to(solution);
      for (std::size_t i = solution; i != 0 && clock::now() < deadline;) {
        i = nodes_[i].parent;
        keys.see(problem_, nodes_[i].state, path_to(i), {1, false, witness}, found);
        for (const std::size_t other : by_key_[problem_.key(nodes_[i].state).hash])
          keys.see(problem_, nodes_[other].state, path_to(other), {.whole = false}, found);
      }
    }
  }

 private:
  static constexpr std::chrono::milliseconds time_allowed{150};
  static constexpr std::size_t most_for_a_key = 32;
  static constexpr std::size_t most_solutions = 16;

  struct open_node {
    state_t<P> state;
    std::size_t parent;
    std::size_t index;
    std::uint64_t signature;
  };

  void search(clock::time_point deadline) {
    const std::size_t most_nodes =
        std::min<std::size_t>(50'000, (1 << 26) / problem_.is.state_bytes);
    add(problem_.root(), 0, 0);
    for (std::size_t i = 0; i < nodes_.size() && nodes_.size() < most_nodes &&
                            solutions_.size() < most_solutions && clock::now() < deadline;
         ++i) {
      for_each_child(nodes_[i].state, widest_inspection,
                     [&](const state& child, std::size_t index) { add(child, i, index); });
    }
  }

  void add(const state& made, std::size_t parent, std::size_t index) {
    if (problem_.is_solution(made)) solutions_.push_back(nodes_.size());
    if (problem_.is_final(made)) return nodes_.push_back({made, parent, index, 0});
    const std::uint64_t signature = by_value_ ? 0 : signature_of(made, 2);
    const auto is_alike = [&](std::size_t i) {
      return nodes_[i].signature == signature &&
             (!by_value_ || !problem_.differ(nodes_[i].state, made, true));
    };
    std::vector<std::size_t>& others = by_key_[problem_.key(made).hash];
    if (!problem_.is_solution(made) &&
        (others.size() >= most_for_a_key || std::ranges::any_of(others, is_alike)))
      return;
    others.push_back(nodes_.size());
    nodes_.push_back({made, parent, index, signature});
  }

  std::uint64_t signature_of(const state& top, int moves) const {
    if (problem_.is_final(top)) return 0;
    stable_hash hash;
    hash.add(problem_.key(top).hash);
    if (moves > 0)
      for_each_child(top, 16, [&](const state& child, std::size_t index) {
        hash.add(index + signature_of(child, moves - 1));
      });
    return hash.value();
  }

  void for_each_child(const state& parent, std::size_t most,
                      const std::function<void(const state&, std::size_t)>& use) const {
    if (problem_.is_final(parent)) return;
    candidate_list<P> list{problem_, parent};
    for_each_move(list, 0, [&](const move_t<P>& move, std::size_t index) {
      if (const std::optional<state> child = child_by(problem_, parent, move)) use(*child, index);
      return index + 1 < most;
    });
  }

  path path_to(std::size_t i) const {
    path route;
    for (; i != 0; i = nodes_[i].parent) route.push_back(nodes_[i].index);
    return {route.rbegin(), route.rend()};
  }

  const P& problem_;
  bool by_value_;
  std::deque<open_node> nodes_;
  std::unordered_map<std::size_t, std::vector<std::size_t>> by_key_;  ///< by its hash
  std::vector<std::size_t> solutions_;
};

}  // namespace backtrack::detail
