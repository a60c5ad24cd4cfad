// Looks at single nodes, for the parts of the library that need the shape of a tree but no search.
#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>
#include <stdexcept>
#include <type_traits>
#include <utility>
#include <vector>

#include "backtrack/detail/problem/children.hpp"
#include "backtrack/detail/search/library_problem.hpp"
#include "backtrack/detail/support/fingerprint_hash.hpp"
#include "backtrack/path.hpp"

namespace backtrack::detail {

/// What is to be seen at one node.
struct node_info {
  bool solution = false;
  std::vector<std::size_t> feasible;  ///< the indices of the feasible candidates among those seen
  std::size_t seen = 0;               ///< the index after the last candidate seen
  bool more = false;                  ///< whether there are candidates after those
  std::size_t width = open_end;       ///< the number of all candidates, if the range tells
};

/// Stands at one node of a problem whose type is hidden.
class tree_cursor {
 public:
  virtual ~tree_cursor() = default;

  /// Goes to the root.
  virtual void restart() = 0;

  /// Takes the given candidate. False says that it is no node, and the cursor then stays.
  virtual bool descend(std::size_t index) = 0;

  /// Goes back to the parent. False says that it has forgotten that one, and stays.
  virtual bool ascend() = 0;

  /// Looks at the node and at no more than `most` candidates, starting with number `first`.
  virtual void look(node_info& info, std::size_t most, std::size_t first = 0) = 0;

  /// Adds the weight or the cost of the solution at hand, if the question has such a thing.
  virtual void hash_solution(fingerprint_hash& /*hash*/) {}

  /// From now on, shows the tree as the walkers will find it, without what bounds prune.
  virtual void apply_bounds() {}

  bool go_to(const path& route) {
    restart();
    return std::all_of(route.begin(), route.end(),
                       [this](std::size_t index) { return descend(index); });
  }
};

/// Once its search is halted for good, its members throw `search_halted`.
template <problem P>
class problem_cursor : public tree_cursor {
 public:
  explicit problem_cursor(const P& p, shared_limits* search = nullptr)
      : problem_{p}, limits_{search != nullptr ? *search : no_limits_} {}

  void restart() final {
    above_.clear();
    state_.emplace(root_of(problem_, limits_));
  }

  bool descend(std::size_t index) final {
    go_on();
    if (is_final(problem_, state())) return false;
    const auto go_on_skipping = [this] { return go_on(); };
    if (above_.size() == most_kept) above_.clear();
    bool is_node = false;
    if constexpr (has_undo<P>) {
      const auto make = [&](const move_t<P>& move) {
        if (!problem_.feasible(state(), move)) return false;
        is_node = try_apply(problem_, *state_, above_.emplace_back(way_back{move}).kept, limits_);
        return true;
      };
      if (with_move(problem_, state(), index, make, go_on_skipping) && !is_node && go_on())
        ascend();
    } else if (auto child = child_at(problem_, state(), index, go_on_skipping)) {
      above_.push_back({std::exchange(*state_, std::move(*child))});
      is_node = true;
    }
    return is_node;
  }

  bool ascend() final {
    if (above_.empty()) return false;
    if constexpr (has_undo<P>) {
      problem_.undo(*state_, std::as_const(above_.back().kept));
    } else {
      *state_ = std::move(above_.back().kept);
    }
    above_.pop_back();
    return true;
  }

  void look(node_info& info, std::size_t most, std::size_t first) final {
    info.solution = static_cast<bool>(problem_.is_solution(state()));
    info.feasible.clear();
    info.seen = first;
    info.more = false;
    if ((info.solution && !extends_solutions<P>) || prunes_node()) return;
    candidate_list<P> list{problem_, state()};
    info.width = list.width();
    const auto see = [&](const move_t<P>& move, std::size_t index) {
      info.more = index - first == most;
      if (info.more || prunes_rest(move)) return false;
      if (problem_.feasible(state(), move)) info.feasible.push_back(index);
      ++info.seen;
      return true;
    };
    for_each_move(list, first, see, [this] { return go_on(); });
  }

  const state_t<P>& state() const { return *state_; }

 protected:
  virtual bool prunes_node() { return false; }
  virtual bool prunes_rest(const move_t<P>& /*move*/) { return false; }

  const P& problem_;

 private:
  /// What it takes to go back one move.
  struct way_back {
    std::conditional_t<has_undo<P>, move_t<P>, state_t<P>> kept;
  };

  static constexpr std::size_t most_kept =
      std::clamp<std::size_t>((1 << 20) / sizeof(way_back), 1, 256);

  bool go_on() const {
    if (limits_.halted_for_good()) throw search_halted{};
    return true;
  }

  shared_limits no_limits_;
  shared_limits& limits_;
  std::optional<state_t<P>> state_;
  std::vector<way_back> above_;
};

template <problem P>
state_t<P> state_at_path(const P& p, const path& route) {
  problem_cursor<P> cursor{p};
  if (!cursor.go_to(route)) throw std::invalid_argument{"backtrack: the path leads to no node"};
  return cursor.state();
}

template <problem P>
std::vector<move_t<P>> moves_along(const P& p, const path& route) {
  std::vector<move_t<P>> made;
  problem_cursor<P> cursor{p};
  cursor.restart();
  const auto keep = [&](const move_t<P>& move) { return made.push_back(move), true; };
  for (const std::size_t index : route) {
    if (is_final(p, cursor.state()) || !with_move(p, cursor.state(), index, keep) ||
        !cursor.descend(index))
      throw std::invalid_argument{"backtrack: the path leads to no node"};
  }
  return made;
}

}  // namespace backtrack::detail
