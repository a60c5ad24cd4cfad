// Turns a neighbourhood of a solution into what a solver requires, and into the values that it
// tries first.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "backtrack/detail/cp/neighbourhoods/neighbourhood.hpp"

namespace backtrack::cp::detail {

/// What stays of a choice that is not free.
enum class kept {
  value,
  cost,  ///< a term of the cost may still fall
  order  ///< the same; and a task keeps only its place among the others
};

/// What is tried first for one that is.
enum class guide { solution, at_random, cheapest, relaxation };
inline constexpr std::size_t guides = 4;

/// For a solver that has just entered a subproblem.
struct subproblem {
  void keep_the_rest(kept keeps) const {
    for (std::uint32_t choice = 0; choice < near.all.size(); ++choice) {
      const std::vector<variable_id>& members = near.all.members[choice];
      const variable_id id = members[0];
      if (near.is_free(choice) || (keeps == kept::order && near.schedule.is_time(id))) continue;
      if (const integer slope = near.costs.slope_of(id);
          keeps != kept::value && members.size() == 1 && slope != 0) {
        in.require(slope > 0 ? fact{relation::at_most, id, values[id]}
                             : fact{relation::above, id, values[id] - 1});
        continue;
      }
      for (const variable_id each : members) {
        if (members.size() == 1 || values[each] == 1)
          in.require({relation::equal, each, values[each]});
      }
    }
    if (keeps == kept::order)
      near.schedule.keep_order(in, values,
                               [this](variable_id id) { return near.is_free(near.all.of[id]); });
  }

  /// Where the cost may stay the same, the free groups have to leave more room than they do.
  void require_less_burden() const {
    linear_row row{{}, -1};
    for (std::uint32_t choice = 0; choice < near.all.size(); ++choice) {
      const std::vector<variable_id>& members = near.all.members[choice];
      if (members.size() == 1 || !near.is_free(choice)) continue;
      const auto burden = [this](variable_id id) { return int128{near.costs.burden_of(id)}; };
      const int128 least = burden(std::ranges::min(members, {}, burden));
      for (const variable_id id : members) {
        if (burden(id) > least) row.terms.push_back({clamped(burden(id) - least), id, false});
        row.limit = clamped(row.limit + (burden(id) - least) * values[id]);
      }
    }
    if (row.limit >= 0 && row.is_moderate(in.domains())) in.require(std::move(row));
  }

  /// A time that only keeps its order has no target, so it comes as early as it can.
  void set_targets(kept keeps, guide by, const std::vector<integer>* fractional,
                   backtrack::detail::stable_rng& random) const {
    std::vector<integer>& targets = in.heuristic().targets;
    targets.assign(values.begin(), values.end());
    for (std::uint32_t choice = 0; choice < near.all.size(); ++choice) {
      const std::vector<variable_id>& members = near.all.members[choice];
      const variable_id id = members[0];
      if (keeps == kept::order && near.schedule.is_time(id)) {
        targets[id] = decision_heuristic::no_target;
        continue;
      }
      if (!near.is_free(choice) || by == guide::solution ||
          (by == guide::at_random && random.below(2) == 0))
        continue;
      if (by == guide::relaxation) {
        for (const variable_id each : members) targets[each] = (*fractional)[each];
      } else if (members.size() > 1) {
        const variable_id chosen = pick(members, by == guide::cheapest ? 4 : 0, random);
        for (const variable_id each : members) targets[each] = each == chosen ? 1 : 0;
      } else if (const domain& d = in.model().start[id]; by == guide::at_random) {
        targets[id] =
            d.min + static_cast<integer>(random.below(static_cast<word>(d.max - d.min) + 1));
      } else if (near.costs.has_cost(id)) {
        targets[id] = decision_heuristic::no_target;
      }
    }
  }

  /// Of a random member and some rivals, the cheapest, or else the least burden.
  variable_id pick(const std::vector<variable_id>& members, int rivals,
                   backtrack::detail::stable_rng& random) const {
    const auto rank = [this](variable_id id) {
      return std::pair{near.costs.slope_of(id), near.costs.burden_of(id)};
    };
    variable_id chosen = members[random.below(members.size())];
    for (; rivals > 0; --rivals)
      chosen = std::ranges::min(chosen, members[random.below(members.size())], {}, rank);
    return chosen;
  }

  solver& in;
  const neighbourhood& near;
  std::span<const integer> values;  ///< of the solution, by variable
};

}  // namespace backtrack::cp::detail
