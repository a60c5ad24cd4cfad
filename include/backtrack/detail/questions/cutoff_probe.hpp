// The lanes' part in `minimize` and `maximize`.
#pragma once

#include <cstddef>
#include <type_traits>

#include "backtrack/detail/engines/lanes/probe.hpp"
#include "backtrack/detail/problem/objective.hpp"

namespace backtrack::detail {

/// A solution that the cutoff admits is of interest, and so is a bound that is a NaN.
template <has_cost P, objective_sense Sense>
class cutoff_probe {
  using goal = objective<P, Sense>;
  using cost = cost_t<P>;

  /// A cutoff for costs that are numbers, with no optional and no branch.
  struct plain_cutoff {
    cost value;
    truth admits_all;
    truth ties_win;

    template <rankable<cost> Bound>
    BACKTRACK_INLINE truth admits(const Bound& bound) const {
      return admits_all | truth{beats<Sense>(bound, value)} |
             (ties_win & truth{!beats<Sense>(value, bound)});
    }
  };

 public:
  struct pruning {
    std::conditional_t<number<cost>, plain_cutoff, const cutoff<cost, Sense>&> limit;

    BACKTRACK_INLINE verdict enter(const P& p, const state_t<P>& state) const {
      return judge(goal::unchecked_bound(p, state));
    }
    BACKTRACK_INLINE verdict try_move(const P& p, const state_t<P>& parent,
                                      const move_t<P>& move) const {
      return judge(goal::unchecked_bound_from(p, parent, move));
    }

    static verdict judge(unbounded /*bound*/) { return {}; }

    template <rankable<cost> Bound>
    BACKTRACK_INLINE verdict judge(const Bound& bound) const {
      return {limit.admits(bound), is_nan(bound)};
    }
  };

  cutoff_probe(const P& p, const cutoff<cost, Sense>& limit) : problem_{p}, cutoff_{limit} {}

  pruning pruning_at(std::size_t /*depth*/) const {
    if constexpr (number<cost>) {
      return {{cutoff_.cost.value_or(cost{}), !cutoff_.cost, cutoff_.ties_win}};
    } else {
      return {cutoff_};
    }
  }

  bool is_of_interest(const state_t<P>& solution) const {
    return cutoff_.admits(goal::cost(problem_, solution));
  }

 private:
  const P& problem_;
  const cutoff<cost, Sense>& cutoff_;
};

}  // namespace backtrack::detail
