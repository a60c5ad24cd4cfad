// Looks at single nodes, for the parts of the library that need the shape of a tree but no search.
#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>
#include <stdexcept>
#include <vector>

#include "backtrack/detail/problem/children.hpp"
#include "backtrack/detail/search/limits.hpp"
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
  /// A stop or a time limit of `search` makes it give up quickly.
  explicit tree_cursor(const shared_limits* search) : limits_{search} {}
  virtual ~tree_cursor() = default;

  /// Goes to the root.
  virtual void restart() = 0;

  /// Takes the given candidate. False says that it is no node, and then only `restart` is valid.
  virtual bool descend(std::size_t index) = 0;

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

  /// A search that is halted from the start should still read its checkpoint, if that is quick.
  void ignore_halt_briefly() { heed_halt_from_ = clock::now() + std::chrono::milliseconds{8}; }

  /// Whether a halt has spoilt any answer so far.
  bool gave_up() const { return gave_up_; }

 protected:
  bool go_on() {
    gave_up_ = limits_ != nullptr && limits_->halted_for_good() && clock::now() > heed_halt_from_;
    return !gave_up_;
  }

 private:
  const shared_limits* limits_;
  clock::time_point heed_halt_from_{};
  bool gave_up_ = false;
};

template <problem P>
class problem_cursor : public tree_cursor {
 public:
  explicit problem_cursor(const P& p, const shared_limits* search = nullptr)
      : tree_cursor{search}, problem_{p} {}

  void restart() final { state_.emplace(problem_.root()); }

  bool descend(std::size_t index) final {
    if (!go_on() || is_final(problem_, state())) return false;
    const auto not_halted = [this] { return go_on(); };
    if constexpr (has_undo<P>) {  // its state is large, and made to be changed in place
      const auto make = [this](const move_t<P>& move) {
        return problem_.feasible(state(), move) && try_apply(problem_, *state_, move);
      };
      return with_move(problem_, state(), index, make, not_halted);
    } else {
      state_ = child_at(problem_, state(), index, not_halted);
      return state_.has_value();
    }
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
  std::optional<state_t<P>> state_;
};

template <problem P>
state_t<P> state_at_path(const P& p, const path& route) {
  problem_cursor<P> cursor{p};
  if (!cursor.go_to(route)) throw std::invalid_argument{"backtrack: the path leads to no node"};
  return cursor.state();
}

}  // namespace backtrack::detail
