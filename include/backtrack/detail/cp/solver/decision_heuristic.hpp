// What a solver guesses next, once its assumptions hold.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "backtrack/detail/cp/solver/engine.hpp"
#include "backtrack/detail/support/stable_rng.hpp"

namespace backtrack::cp::detail {

class decision_heuristic {
 public:
  /// The seed breaks ties. With 0, they go to the variable that was made first.
  decision_heuristic(const clause_model& model, learning_engine& engine, std::uint64_t seed)
      : model_{model},
        engine_{engine},
        order_(model.compiled->written.variables.size()),
        next_in_order_{engine.domains().add_cells(1, 0)} {
    std::iota(order_.begin(), order_.end(), 1);
    backtrack::detail::stable_rng random{seed};
    for (std::size_t i = order_.size(); i > 1 && seed != 0; --i)
      std::swap(order_[i - 1], order_[random.below(i)]);
    order_.insert(order_.end(), model.compiled->switches.begin(), model.compiled->switches.end());
  }

  /// Nothing if all variables are fixed.
  std::optional<fact> choose(bool follows_model) {
    const std::optional<fact> chosen = follows_model ? std::nullopt : busiest();
    return chosen ? chosen : by_model(follows_model);
  }

  // A search may set these.
  std::vector<integer> targets;  ///< by variable, as far as it goes: the value to try first
  std::optional<view> lowered;   ///< its low values are tried first, whatever its target

 private:
  /// Without a target, a bound is guessed as it last was. A value is always taken, since to remove
  /// one says little.
  std::optional<fact> busiest() {
    for (activities& busy = engine_.busy(); !busy.empty(); busy.pop()) {
      const atom a = busy.busiest();
      const fact said = engine_.literals().fact_of(2 * a);
      if (!engine_.literals().is_open(2 * a) ||
          (said.what == relation::equal && engine_.domains().is_wide(said.id)))
        continue;
      const std::optional<integer> wanted = target_of(said.id);
      if (lowered && said.id == lowered->id && said.what == relation::at_most)
        return lowered->negated ? !said : said;
      return (wanted ? said.allows(*wanted) : engine_.phase_of(a) || said.what == relation::equal)
                 ? said
                 : !said;
    }
    return std::nullopt;
  }

  std::optional<integer> target_of(variable_id id) const {
    return id >= targets.size() ? std::nullopt : std::optional{targets[id]};
  }

  std::optional<fact> by_model(bool follows_model) {
    store& s = engine_.domains();
    std::optional<fact> chosen = model_.branching.on_listed(s);
    const bool is_listed = chosen.has_value();
    if (!chosen) chosen = on_any(s);
    if (!chosen) return std::nullopt;
    const domain& d = s[chosen->id];
    const bool is_cost = lowered && d.id == lowered->id;
    if (is_cost && !is_listed) {
      chosen = first_branch(s, d.id, lowered->negated ? highest : lowest);
    } else if (const std::optional<integer> wanted = target_of(d.id);
               wanted && !is_cost && !(is_listed && follows_model)) {
      const integer value = std::clamp(*wanted, d.min, d.max);
      chosen = {s.contains(d.id, value) ? relation::equal : relation::at_most, d.id, value};
    }
    if (chosen->what != relation::equal || !s.is_wide(d.id)) return chosen;
    return chosen->value < d.max ? fact{relation::at_most, d.id, chosen->value}
                                 : fact{relation::above, d.id, d.max - 1};
  }

  /// The one with the fewest values. In a large model it looks only at the next few.
  std::optional<fact> on_any(store& s) const {
    word next = s.cell(next_in_order_);
    while (next < order_.size() && s[order_[next]].is_fixed()) ++next;
    s.set_cell(next_in_order_, next);
    if (next == order_.size()) return std::nullopt;
    const std::span<const variable_id> rest = std::span{order_}.subspan(next);
    const std::size_t seen =
        order_.size() <= 4000 ? rest.size() : std::min<std::size_t>(rest.size(), 16);
    return first_branch(s, brancher::choose(s, rest.first(seen), fewest_values), lowest);
  }

  const clause_model& model_;
  learning_engine& engine_;
  std::vector<variable_id> order_;  ///< for ties
  std::size_t next_in_order_;       ///< a cell: those before it are fixed
};

}  // namespace backtrack::cp::detail
