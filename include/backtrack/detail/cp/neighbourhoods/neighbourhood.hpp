// Chooses what a neighbourhood frees, by one of several rules.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "backtrack/detail/cp/neighbourhoods/constraint_graph.hpp"
#include "backtrack/detail/cp/neighbourhoods/tasks.hpp"
#include "backtrack/detail/cp/neighbourhoods/value_costs.hpp"
#include "backtrack/detail/support/stable_rng.hpp"

namespace backtrack::cp::detail {

enum class neighbourhood_rule {
  at_random,
  runs,      ///< of choices that were written one after another
  near,      ///< in the constraints
  involved,  ///< the same, but not through Booleans that are 0
  blamed,    ///< near those that the latest conflicts have blamed
  costly,    ///< near costly terms of the objective
  swaps,  ///< in a list of different values: an item, and those that have values that it would like
  window  ///< of time
};

class neighbourhood {
 public:
  neighbourhood(const compiled_model& model, const store& root, const view& cost,
                backtrack::detail::stable_rng& random)
      : all{model, root},
        schedule{model, root, all},
        costs{model, cost},
        model_{model},
        graph_{model, root},
        random_{random},
        is_reached_(model.start.variables()) {}

  bool suits(neighbourhood_rule rule) const {
    using enum neighbourhood_rule;
    return rule == window  ? !schedule.times.empty()
           : rule == swaps ? !model_.parts.distinct_lists.empty()
                           : rule != costly || costs.terms.size() > 1;
  }

  /// Frees about `size` choices. The `values` are those of a solution, by variable.
  void choose(neighbourhood_rule rule, std::size_t size, std::span<const integer> values,
              std::span<const variable_id> culprits) {
    using enum neighbourhood_rule;
    values_ = values;
    wanted_ = std::min(size, all.size());
    is_free_.assign(all.size(), false);
    freed_ = 0;
    for (const variable_id id : std::exchange(reached_, {})) is_reached_[id] = false;
    const std::size_t seeds = 1 + random_.below(3);
    for (std::size_t i = 0; i < seeds; ++i) {
      if (rule == runs) free_run(wanted_ * (i + 1) / seeds);
      if (rule == blamed) reach(any_of(culprits));
      if (rule == costly) reach(costly_term());
    }
    if (rule == window) free_window();
    if (rule == swaps) free_swaps(any_of(std::span{model_.parts.distinct_lists}));
    if (rule == near || rule == involved || !reached_.empty())
      grow(rule == involved || (rule != near && random_.below(2) == 0));
    while (freed_ < wanted_) free(any_choice());
  }

  bool is_free(std::uint32_t choice) const { return choice != choices::none && is_free_[choice]; }

  const choices all;
  const tasks schedule;
  const value_costs costs;
  std::uint64_t effort = 0;

 private:
  template <std::copyable T>
  const T& any_of(std::span<const T> some) {
    return some[random_.below(some.size())];
  }
  std::uint32_t any_choice() { return static_cast<std::uint32_t>(random_.below(all.size())); }

  void free(std::uint32_t choice) {
    if (choice == choices::none || is_free_[choice]) return;
    is_free_[choice] = true;
    ++freed_;
    for (const std::uint32_t partner : schedule.partners_of(choice)) {
      freed_ += is_free_[partner] ? 0U : 1U;
      is_free_[partner] = true;
    }
  }

  void free_run(std::size_t until) {
    for (std::size_t next = any_choice(); freed_ < until; next = (next + 1) % all.size())
      free(static_cast<std::uint32_t>(next));
  }

  void free_window() {
    std::vector<std::uint32_t> times = schedule.times;
    const auto time_of = [&](std::uint32_t choice) { return values_[all.members[choice][0]]; };
    const integer middle = time_of(any_of(std::span{schedule.times}));
    std::ranges::sort(times, {}, [&](std::uint32_t each) {
      return std::pair{magnitude(int128{time_of(each)} - middle), each};
    });
    effort += 16 * times.size();
    const std::uint64_t one_in = 1 + random_.below(2);
    for (auto next = times.begin(); next != times.end() && freed_ < wanted_; ++next) {
      if (random_.below(one_in) == 0) free(*next);
    }
  }

  /// In a circuit it frees stretches of the tour.
  void free_swaps(const outline::distinct_list& list) {
    const std::size_t count = list.items.size();
    if (count == 0) return;
    const auto value_at = [&](std::size_t i) {
      return list.items[i].of(values_[list.items[i].id]);
    };
    std::vector<std::pair<integer, std::size_t>> holders(count);
    for (std::size_t i = 0; i < count; ++i) holders[i] = {value_at(i), i};
    std::ranges::sort(holders);
    const std::size_t longest = list.is_circuit ? 1 + random_.below(wanted_ / 2 + 1) : 1;
    std::vector<std::size_t> taken{random_.below(count)};
    for (std::size_t tries = 0; freed_ < wanted_ && tries < 4 * wanted_;
         ++tries, effort += 32 + count / 4) {
      const view& from = list.items[any_of(std::span{std::as_const(taken)})];
      std::size_t at = tries == 0 ? taken[0] : liked_by(from, holders);
      const std::size_t length = 1 + random_.below(longest);
      for (std::size_t back = random_.below(length); back > 0; --back) at = holders[at].second;
      for (std::size_t i = 0; i < length; ++i, at = static_cast<std::size_t>(value_at(at))) {
        free(all.of[list.items[at].id]);
        taken.push_back(at);
      }
    }
  }

  /// The place of the item that has the cheapest of some random values.
  std::size_t liked_by(const view& x, std::span<const std::pair<integer, std::size_t>> holders) {
    std::optional<std::pair<int128, std::size_t>> best;
    for (std::size_t left = costs.has_cost(x.id) ? 1 + holders.size() / 4 : 0; left > 0; --left) {
      const auto& [value, place] = any_of(holders);
      if (!x.contains(model_.start, value)) continue;
      if (const std::pair own{costs.cost_of(x.id, x.inverse(value)), place}; !best || own < *best)
        best = own;
    }
    return best ? best->second : any_of(holders).second;
  }

  /// Each in proportion to how far it is above its least.
  variable_id costly_term() {
    double total = 0;
    variable_id chosen = 0;
    effort += 4 * costs.terms.size();
    for (const weighted_term& each : costs.terms) {
      const double own =
          static_cast<double>(each.weight) *
          static_cast<double>(each.item().of(values_[each.id]) - each.item().min(model_.start));
      total += own;
      if (own > 0 && random_.fraction() * total < own) chosen = each.id;
    }
    return chosen;
  }

  bool is_involved(variable_id id) const {
    return model_.start[id].bits != 3 || values_[id] == model_.start[id].max;
  }

  void reach(variable_id id) {
    if (is_reached_[id]) return;
    is_reached_[id] = true;
    reached_.push_back(id);
    free(all.of[id]);
  }

  /// Each step goes from a variable that it has reached, through one of its constraints.
  void grow(bool only_involved) {
    const std::size_t spread = std::size_t{2} << random_.below(5);
    for (std::size_t steps = 0, idle = 0; freed_ < wanted_ && steps < 64 * wanted_;
         ++steps, ++idle, effort += 32) {
      if (reached_.empty() || idle > 32 + wanted_) reach(all.members[any_choice()][0]);
      variable_id from = any_of(std::span{std::as_const(reached_)});
      if (const std::uint32_t choice = all.of[from]; choice != choices::none) {
        const std::span<const variable_id> members{all.members[choice]};
        const auto chosen =
            std::ranges::find_if(members, [this](variable_id id) { return is_involved(id); });
        from = chosen != members.end() && random_.below(2) == 0 ? *chosen : any_of(members);
      }
      if (graph_.constraints_of(from).empty()) continue;
      const std::span<const variable_id> others =
          graph_.variables_of(any_of(graph_.constraints_of(from)));
      const std::size_t before = freed_;
      const bool takes_all = others.size() <= 4 * spread;
      for (std::size_t i = 0, left = spread;
           i < std::min(others.size(), 16 * spread) && left > 0 && freed_ < wanted_;
           ++i, ++effort) {
        const variable_id to = takes_all || (only_involved && others.size() <= 16 * spread)
                                   ? others[(steps + i) % others.size()]
                                   : any_of(others);
        if (only_involved && others.size() > 3 && !is_involved(to)) continue;
        left -= is_reached_[to] ? 0U : 1U;
        reach(to);
      }
      idle = freed_ > before ? 0 : idle;
    }
  }

  const compiled_model& model_;
  constraint_graph graph_;
  backtrack::detail::stable_rng& random_;
  std::span<const integer> values_;
  std::size_t wanted_ = 0;
  std::size_t freed_ = 0;
  std::vector<bool> is_free_;     ///< by choice
  std::vector<bool> is_reached_;  ///< by variable
  std::vector<variable_id> reached_;
};

}  // namespace backtrack::cp::detail
