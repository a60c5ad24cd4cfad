// What a solver guesses next, once its assumptions hold.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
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
        next_in_order_{engine.domains().add_cells(1, 0)},
        is_bisected_(engine.domains().variables()),
        random_{seed} {
    std::iota(order_.begin(), order_.end(), 1);
    if (seed != 0) shuffle(order_);
    order_.insert(order_.end(), model.compiled->switches.begin(), model.compiled->switches.end());
  }

  /// Nothing if all variables are fixed. Every second run on an exact cover goes by its groups.
  std::optional<fact> choose(bool follows_model, std::uint64_t restarts) {
    std::optional<fact> chosen;
    if (restarts % 2 == 0 && is_unguided()) chosen = model_.cover.tightest(engine_.domains());
    if (!chosen && !follows_model) chosen = busiest();
    last_ = chosen ? 0 : last_;
    return chosen ? chosen : by_model(follows_model);
  }

  void note_conflict() { is_bisected_[std::exchange(last_, 0)] = true; }

  /// For a subproblem's root, once it has settled. It starts afresh, in another order.
  void shuffle_open_variables() {
    store& s = engine_.domains();
    const std::span<variable_id> rest = std::span{order_}.subspan(s.cell(next_in_order_));
    const auto open =
        std::ranges::partition(rest, [&](variable_id id) { return s[id].is_fixed(); });
    shuffle(open);
    s.set_cell(next_in_order_, order_.size() - open.size());
    engine_.busy().clear();
  }

  static constexpr integer no_target = -largest - 1;

  // A search may set these.
  bool heeds_rules = true;         ///< or else no run follows the model
  std::uint64_t strays_every = 0;  ///< unless 0, about one guess in so many skips the model's rules
  std::vector<integer> targets;  ///< by variable, as far as it goes: the value to try first, if any
  /// For an open variable that has no target, and that no conflict has blamed.
  std::function<std::optional<integer>(const domain&)> choose_value;
  std::optional<view> lowered;  ///< its low values are tried first, whatever its target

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
      if (model_.cover.is_option(said.id) && is_unguided())
        return fact{relation::above, said.id, 0};
      const std::optional<integer> wanted = target_of(said.id);
      if (lowered && said.id == lowered->id && said.what == relation::at_most)
        return lowered->negated ? !said : said;
      return (wanted ? said.allows(*wanted) : engine_.phase_of(a) || said.what == relation::equal)
                 ? said
                 : !said;
    }
    return std::nullopt;
  }

  bool is_unguided() const {
    return targets.empty() && !choose_value && !lowered && strays_every == 0 &&
           model_.compiled->written.rules.empty();
  }

  std::optional<integer> target_of(variable_id id) const {
    return id >= targets.size() || targets[id] == no_target ? std::nullopt
                                                            : std::optional{targets[id]};
  }

  void shuffle(std::span<variable_id> some) {
    for (std::size_t i = some.size(); i > 1; --i) std::swap(some[i - 1], some[random_.below(i)]);
  }

  std::optional<fact> by_model(bool follows_model) {
    store& s = engine_.domains();
    const bool strays = strays_every != 0 && random_.below(strays_every) == 0;
    std::optional<fact> chosen = strays ? std::nullopt : model_.branching.on_listed(s);
    const bool is_listed = chosen.has_value();
    if (!chosen) chosen = s[last_].is_fixed() ? on_any(s) : first_branch(s, last_, lowest);
    if (!chosen) return std::nullopt;
    const domain& d = s[last_ = chosen->id];
    if (s.is_interval(d.id) && !is_bisected_[d.id])
      chosen->value = chosen->what == relation::at_most ? d.min : d.max - 1;
    const bool is_cost = lowered && d.id == lowered->id;
    if (is_cost && !is_listed) {
      chosen = first_branch(s, d.id, lowered->negated ? highest : lowest);
    } else if (const std::optional<integer> wanted =
                   choose_value && !target_of(d.id) ? choose_value(d) : target_of(d.id);
               wanted && !is_cost && !(is_listed && follows_model)) {
      const integer value = std::clamp(*wanted, d.min, d.max);
      chosen = {s.contains(d.id, value) ? relation::equal : relation::at_most, d.id, value};
    }
    if (chosen->what != relation::equal || !s.is_wide(d.id)) return chosen;
    return chosen->value < d.max ? fact{relation::at_most, d.id, chosen->value}
                                 : fact{relation::above, d.id, d.max - 1};
  }

  /// The one with the fewest values; but of times, the earliest. In a large model it looks only at
  /// the next few.
  std::optional<fact> on_any(store& s) const {
    word next = s.cell(next_in_order_);
    while (next < order_.size() && s[order_[next]].is_fixed()) ++next;
    s.set_cell(next_in_order_, next);
    if (next == order_.size()) return std::nullopt;
    const std::span<const variable_id> rest = std::span{order_}.subspan(next);
    const std::size_t seen =
        order_.size() <= 4000 ? rest.size() : std::min<std::size_t>(rest.size(), 16);
    variable_id id = brancher::choose(s, rest.first(seen), fewest_values);
    if (const std::span<const variable_id> times{model_.times};
        times.size() <= 4000 && std::ranges::binary_search(times, id)) {
      for (const variable_id each : times)
        id = !s[each].is_fixed() && s[each].min < s[id].min ? each : id;
    }
    return first_branch(s, id, lowest);
  }

  const clause_model& model_;
  learning_engine& engine_;
  std::vector<variable_id> order_;  ///< for ties
  std::size_t next_in_order_;       ///< a cell: those before it are fixed
  /// By variable. A wide one gets the value at its end, until that has led to a conflict.
  std::vector<bool> is_bisected_;
  variable_id last_ = 0;  ///< of the last guess, if that was the model's
  backtrack::detail::stable_rng random_;
};

}  // namespace backtrack::cp::detail
