// Finds functions that keep part of the state elsewhere, as in a global board. It asks again about
// states that it has seen earlier, whose answers must not have changed.
#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "backtrack/detail/verify/state_comparator.hpp"
#include "backtrack/path.hpp"

namespace backtrack::detail {

/// What the problem's functions have said of one state.
template <erased P>
class observation {
 public:
  observation(const P& p, const any_state& here) : is_solution_{p.is_solution(here)} {
    if (is_solution_) cost_ = p.cost_of(here);
    if (p.is_final(here)) return;
    key_ = p.key(here);
    lower_ = p.bound(objective_sense::minimize, here);
    upper_ = p.bound(objective_sense::maximize, here);
    const auto moves = p.moves_from(here);
    for (std::optional<any_move> move;
         feasible_.size() < widest_inspection && (move = moves->next());)
      feasible_.push_back(p.feasible(here, *move));
  }

  /// The name of a function that has answered differently, or null.
  const char* difference(const observation& other) const {
    if (is_solution_ != other.is_solution_) return "is_solution";
    if (differ(cost_, other.cost_)) return "cost";
    if (key_.equal != nullptr && key_ != other.key_) return "key";
    if (differ(lower_, other.lower_)) return "lower_bound";
    if (differ(upper_, other.upper_)) return "upper_bound";
    if (feasible_.size() != other.feasible_.size()) return "candidates";
    return feasible_ != other.feasible_ ? "feasible" : nullptr;
  }

 private:
  bool is_solution_;
  std::optional<any_cost> cost_, lower_, upper_;
  any_key key_;
  std::vector<bool> feasible_;  ///< by candidate
};

template <erased P>
class purity_audit {
 public:
  struct change {
    const char* member;
    path where;
  };

  explicit purity_audit(const P& p) : problem_{p} {}

  /// It keeps a few of the nodes that it is shown: the first, and then some at random.
  void see(const std::shared_ptr<const any_state>& here, const path& where) {
    const std::size_t place =
        seen_.size() < most_kept ? seen_.size() : random_.below(8 * most_kept);
    if (place == seen_.size() && place < most_kept) {
      seen_.push_back({here, where, {problem_, *here}});
    } else if (place < most_kept) {
      seen_[place] = {here, where, {problem_, *here}};
    }
  }

  /// For after a move. It looks at one of those nodes again, or while they are few at all.
  std::optional<change> find_change() {
    const std::size_t first = seen_.size() < most_kept ? 0 : random_.below(most_kept);
    for (std::size_t i = first; i < (seen_.size() < most_kept ? seen_.size() : first + 1); ++i) {
      const sighting& old = seen_[i];
      if (const char* const member = old.answers.difference({problem_, *old.state}))
        return change{member, old.where};
    }
    return std::nullopt;
  }

 private:
  static constexpr std::size_t most_kept = 32;

  struct sighting {
    std::shared_ptr<const any_state> state;
    path where;
    observation<P> answers;
  };

  const P& problem_;
  std::vector<sighting> seen_;
  stable_rng random_{1};
};

}  // namespace backtrack::detail
