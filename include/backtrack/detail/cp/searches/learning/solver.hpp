// The search with learning: what it decides, and when it restarts and cleans up.
#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <optional>
#include <span>
#include <utility>
#include <vector>
#include "backtrack/detail/cp/searches/learning/engine.hpp"
#include "backtrack/detail/search/memory_claim.hpp"
#include "backtrack/detail/support/stable_rng.hpp"

namespace backtrack::cp::detail {

/// Term `i`, from 1, of 1 1 2 1 1 2 4 1 1 2 ...
constexpr std::uint64_t luby(std::uint64_t i) {
  while (!std::has_single_bit(i + 1)) i -= std::bit_floor(i) - 1;
  return (i + 1) / 2;
}

/// Its course depends only on the model, the seed and the memory limit.
class learning_solver {
 public:
  enum class event { decided, learned, solution, exhausted, assumptions_refuted };

  learning_solver(const clause_model& model, std::uint64_t seed,
                  backtrack::detail::shared_limits& limits, learning_probe* probe)
      : model_{model},
        limits_{limits},
        memory_{limits},
        forced_run_{probe != nullptr ? probe->conflicts_between_restarts : 0},
        engine_{model, limits, probe},
        order_(model.compiled->written.variables.size()),
        next_in_order_{engine_.domains().add_cells(1, 0)} {
    std::iota(order_.begin(), order_.end(), 1);
    backtrack::detail::stable_rng random{seed};
    for (std::size_t i = order_.size(); i > 1 && seed != 0; --i)
      std::swap(order_[i - 1], order_[random.below(i)]);
    order_.insert(order_.end(), model.compiled->switches.begin(), model.compiled->switches.end());
    start_run();
    keep_to_memory_limit();
  }

  root_domains root() const { return engine_.root(); }
  const store& domains() { return engine_.domains(); }

  /// One of these facts must hold from now on.
  void require(std::span<const fact> clause) {
    restart();
    engine_.add_clause(clause);
  }

  void minimize(view cost) { cost_ = cost; }

  /// From now on it looks for a cost that is less than `best`, and near to these values of the
  /// first variables.
  void improve_on(integer best, std::span<const integer> values) {
    restart();
    if (!values.empty()) {
      guide_.assign(1, 0);
      guide_.insert(guide_.end(), values.begin(), values.end());
      stride_ = conflicts_ - conflicts_at_solution_ <= 20
                    ? std::min(2 * stride_ + 1, int128{largest})
                    : stride_ / 2;
      conflicts_at_solution_ = conflicts_;
    }
    const view& cost = *cost_;
    const fact better = cost_->at_most(
        std::clamp<int128>(int128{best} - 1, int128{cost.min(domains())} - 1, cost.max(domains())));
    engine_.add_clause({&better, 1});
  }

  /// The same for the solution that it has just found, with the values of all its variables.
  void improve_on_this() {
    std::vector<integer> values;
    for (variable_id id = 1; id < domains().variables(); ++id) values.push_back(domains()[id].min);
    improve_on(cost_->min(domains()), values);
  }

  /// Its first decisions from now on.
  void assume(std::vector<fact> facts) {
    restart();
    assumptions_ = std::move(facts);
  }

  /// After `assumptions_refuted`: some of those that can't hold together.
  const std::vector<fact>& core() const { return core_; }

  /// In the units of a propagation.
  std::uint64_t effort() const { return engine_.effort(); }

  /// Whether its clauses blame most of the decisions, so that it gains little on a depth-first
  /// search.
  bool learns_little() const { return conflicts_ >= 30 && 2 * glue_ >= levels_; }

  /// No solution has less.
  integer least(const view& cost) const { return cost.min(root()); }

  /// It may throw `search_halted`.
  event step() {
    if (engine_.is_refuted()) return event::exhausted;
    if (++steps_ % 64 == 0) keep_to_memory_limit();
    const learning_engine::status found = engine_.propagate();
    if (found == learning_engine::status::paused) {
      keep_to_memory_limit();
      return event::decided;
    }
    if (found == learning_engine::status::conflict) {
      levels_ += engine_.level();
      glue_ += engine_.learn();
      engine_.busy().decay(0.95);
      ++conflicts_;
      return engine_.is_refuted() ? event::exhausted : event::learned;
    }
    if (conflicts_ >= end_of_run_ || is_short_of_memory_) {
      restart();
      clean_if_due();
      start_run();
    }
    return decide();
  }

 private:
  void restart() {
    engine_.return_to(0);
    assumed_.clear();
  }

  /// A *run* lasts from one restart to the next. They take turns to follow the model's own order
  /// and the activities.
  void start_run() {
    const bool has_rules = !model_.compiled->written.rules.empty();
    follows_model_ = runs_ == 0 || (has_rules && runs_ % 2 == 0);
    const std::uint64_t length = runs_ == 0 && has_rules ? 1000 : 100 * luby(runs_ / 2 + 1);
    end_of_run_ = conflicts_ + (forced_run_ != 0 ? forced_run_ : length);
    if (runs_++ > 0) stride_ /= 4;
  }

  void clean_if_due() {
    const std::size_t learned = engine_.clauses().learned();
    if (learned < most_learned_ + engine_.literals().atoms() / 64 && !is_short_of_memory_) return;
    engine_.clean(is_short_of_memory_ ? learned / 4 : learned / 2);
    most_learned_ += forced_run_ != 0 ? 1 : 300;
    if (std::exchange(is_short_of_memory_, false) && !memory_.resize(engine_.heap_bytes()))
      limits_.run_out_of_memory();
  }

  /// What it has learned may take half of what is left.
  void keep_to_memory_limit() {
    const std::size_t bytes = engine_.heap_bytes();
    is_short_of_memory_ =
        !memory_.resize(bytes, engine_.clauses().heap_bytes()) && engine_.clauses().learned() > 16;
    if (!is_short_of_memory_ && !memory_.resize(bytes)) limits_.run_out_of_memory();
  }

  event decide() {
    const store& s = engine_.domains();
    while (assumed_.size() > engine_.level()) assumed_.pop_back();
    for (std::size_t i = assumed_.empty() ? 0 : assumed_.back(); i < assumptions_.size(); ++i) {
      const fact& next = assumptions_[i];
      if (next.holds(s)) continue;
      if ((!next).holds(s)) {
        core_ = engine_.decisions_behind(!next);
        core_.push_back(next);
        return event::assumptions_refuted;
      }
      assumed_.push_back(i + 1);
      engine_.decide(next);
      return event::decided;
    }
    std::optional<fact> chosen = stride();
    if (!chosen && !follows_model_) chosen = busiest();
    if (!chosen) chosen = by_model();
    if (!chosen) return event::solution;
    engine_.decide(*chosen);
    return event::decided;
  }

  /// While solutions come easily it asks for ever more, so that the cost doesn't creep.
  std::optional<fact> stride() {
    if (engine_.level() > 0 || stride_ == 0) return std::nullopt;
    const hull costs = cost_->range(engine_.domains());
    const int128 gain = std::min(stride_, (costs.max - costs.min + 1) / 2);
    return gain > 0 ? std::optional{cost_->at_most(costs.max - gain)} : std::nullopt;
  }

  /// With no solution to go by, an atom gets its last truth; but a value is taken, since to remove
  /// one says little.
  std::optional<fact> busiest() {
    for (activities& busy = engine_.busy(); !busy.empty(); busy.pop()) {
      const atom a = busy.busiest();
      const fact said = engine_.literals().fact_of(2 * a);
      if (!engine_.literals().is_open(2 * a) ||
          (said.what == relation::equal && engine_.domains().is_wide(said.id)))
        continue;
      const std::optional<integer> wanted = guide_for(said.id);
      if (cost_ && said.id == cost_->id && said.what == relation::at_most)
        return cost_->negated ? !said : said;
      return (wanted ? said.allows(*wanted) : engine_.phase_of(a) || said.what == relation::equal)
                 ? said
                 : !said;
    }
    return std::nullopt;
  }

  std::optional<integer> guide_for(variable_id id) const {
    return id >= guide_.size() ? std::nullopt : std::optional{guide_[id]};
  }

  std::optional<fact> by_model() {
    store& s = engine_.domains();
    std::optional<fact> chosen = model_.branching.on_listed(s);
    const bool is_listed = chosen.has_value();
    if (!chosen) chosen = on_any(s);
    if (!chosen) return std::nullopt;
    const domain& d = s[chosen->id];
    const bool is_cost = cost_ && d.id == cost_->id;
    if (is_cost && !is_listed) {
      chosen = first_branch(s, d.id, cost_->negated ? highest : lowest);
    } else if (const std::optional<integer> wanted = guide_for(d.id);
               wanted && !is_cost && !(is_listed && follows_model_)) {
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
  backtrack::detail::shared_limits& limits_;
  backtrack::detail::memory_claim memory_;
  std::uint64_t forced_run_;
  learning_engine engine_;

  std::vector<variable_id> order_;  ///< for ties
  std::size_t next_in_order_;       ///< a cell: those before it are fixed

  std::uint64_t steps_ = 0;
  std::uint64_t conflicts_ = 0;
  std::uint64_t levels_ = 0;  ///< the sum of those of the conflicts
  std::uint64_t glue_ = 0;    ///< the same for those that their clauses have
  std::uint64_t runs_ = 0;
  std::uint64_t end_of_run_ = 0;
  std::size_t most_learned_ = forced_run_ != 0 ? 0 : 4000;
  bool follows_model_ = true;
  bool is_short_of_memory_ = false;

  std::optional<view> cost_;    ///< to be made less
  std::vector<integer> guide_;  ///< by variable: its value in the best solution
  int128 stride_ = 0;
  std::uint64_t conflicts_at_solution_ = 0;

  std::vector<fact> assumptions_;
  std::vector<std::size_t> assumed_;  ///< by level: how many of them hold there
  std::vector<fact> core_;
};

}  // namespace backtrack::cp::detail
