// Looks at single nodes, for the parts of the library that need the shape of a tree but no search.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "backtrack/detail/engines/candidates.hpp"
#include "backtrack/detail/engines/controls.hpp"
#include "backtrack/detail/model/clock.hpp"
#include "backtrack/detail/model/fingerprint_hash.hpp"
#include "backtrack/detail/model/members.hpp"
#include "backtrack/path.hpp"

namespace backtrack::detail {

/// What is to be seen at one node.
struct survey {
  bool solution = false;
  std::vector<std::size_t> feasible;  ///< the indices of the feasible candidates among those seen
  std::size_t seen = 0;               ///< the index after the last candidate seen
  bool more = false;                  ///< whether there are candidates after those
  std::size_t width = open_end;       ///< the number of all candidates, if the range tells
};

/// Stands at one node of a problem whose type is hidden. A halt makes it give up quickly.
class scout {
 public:
  explicit scout(const controls& shared) : shared_{shared} {}
  virtual ~scout() = default;

  /// Goes to the root.
  virtual void restart() = 0;

  /// Takes the given candidate. False says that it is no node, and then only `restart` is valid.
  virtual bool descend(std::size_t index) = 0;

  /// Looks at the node and at no more than `most` candidates, starting with number `first`.
  virtual void look(survey& view, std::size_t most, std::size_t first = 0) = 0;

  /// Adds what the question makes of the solution at hand: its weight or cost.
  virtual void appraise(fingerprint_hash&) {}

  bool go_to(const path& route) {
    restart();
    for (const std::size_t index : route) {
      if (!descend(index)) return false;
    }
    return true;
  }

  /// Makes it ignore a halt for a while.
  void insist_for(seconds grace) {
    patience_ = clock::now() + std::chrono::duration_cast<clock::duration>(grace);
  }

  /// Whether a halt has spoilt any answer so far.
  bool gave_up() const { return gave_up_; }

 protected:
  bool go_on() {
    gave_up_ = shared_.halted_for_good() && clock::now() > patience_;
    return !gave_up_;
  }

 private:
  const controls& shared_;
  clock::time_point patience_{};
  bool gave_up_ = false;
};

template <problem P>
class problem_scout : public scout {
 public:
  problem_scout(const P& p, const controls& shared) : scout{shared}, problem_{p} {}

  void restart() final { state_.emplace(problem_.root()); }

  bool descend(std::size_t index) final {
    if (!go_on() || is_final(problem_, state())) return false;
    std::optional<state_t<P>> child;
    {
      candidate_list<P> list{problem_, state()};
      if (!list.skip_to(index, [this] { return go_on(); })) return false;
      auto at = list.load();
      if (!list.has_move(at)) return false;
      const move_t<P> move = list.move(at);
      if (!problem_.feasible(state(), move)) return false;
      if constexpr (has_undo<P>) return try_apply(problem_, *state_, move);
      if (!try_apply(problem_, child.emplace(state()), move)) return false;
    }
    state_ = std::move(child);
    return true;
  }

  void look(survey& view, std::size_t most, std::size_t first) final {
    view.solution = static_cast<bool>(problem_.is_solution(state()));
    view.feasible.clear();
    view.seen = first;
    view.more = false;
    if ((view.solution && !extends_solutions<P>) || skips()) return;
    candidate_list<P> list{problem_, state()};
    view.width = list.width();
    if (!list.skip_to(first, [this] { return go_on(); })) return;
    for (auto at = list.load(); list.has_move(at) && go_on(); list.advance(at), ++view.seen) {
      view.more = view.seen - first == most;
      if (view.more) return;
      const move_t<P> move = list.move(at);
      if (cuts(move)) return;
      if (problem_.feasible(state(), move)) view.feasible.push_back(view.seen);
    }
  }

  const state_t<P>& state() const { return *state_; }

 private:
  // A question that prunes overrides these, to show the tree as its walkers will find it.
  virtual bool skips() { return false; }
  virtual bool cuts(const move_t<P>&) { return false; }

  const P& problem_;
  std::optional<state_t<P>> state_;
};

}  // namespace backtrack::detail
