// A store that propagates clauses and constraints, and learns from its conflicts.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <utility>
#include <vector>
#include "backtrack/detail/cp/solver/clause_model.hpp"
#include "backtrack/detail/cp/solver/conflict_analysis.hpp"
#include "backtrack/detail/cp/solver/cycle_detector.hpp"

namespace backtrack::cp::detail {

class learning_engine {
 public:
  enum class status { settled, conflict, paused };

  /// It may throw `search_halted`, as may all that propagates.
  learning_engine(const clause_model& model, const shared_limits& limits, learning_probe* probe)
      : probe_{probe}, store_{model.compiled->start} {
    store_.heed(&limits);
    store_.record_in(history_);
    use_network(model.net);
    const std::span<const fact> all{model.compiled->clauses};
    for (std::size_t first = 0; const std::size_t end : model.compiled->clause_ends) {
      throw_if_halted(store_);
      add_clause(all.subspan(first, end - first));
      first = end;
    }
  }

  store& domains() { return store_; }
  root_domains root() const { return {store_, history_}; }
  const literal_table& literals() const { return literals_; }
  activities& busy() { return activities_; }
  const clause_store& clauses() const { return clauses_; }
  std::uint32_t level() const { return history_.level; }
  /// About how long it has worked, in looks at a domain. To undo a change or to visit a clause
  /// counts as several.
  std::uint64_t effort() const { return effort_ + 2 * clauses_.visits(); }
  bool is_refuted() const { return is_refuted_; }

  /// Whether the atom was true when it was last decided.
  bool phase_of(atom a) const { return a < phases_.size() && phases_[a] != 0; }

  std::size_t heap_bytes() const {
    return store_.heap_bytes() + 2 * history_.heap_bytes() + literals_.heap_bytes() +
           2 * clauses_.heap_bytes();
  }

  /// At the root. The network has at least the propagators of the last.
  void use_network(std::shared_ptr<const network> net) {
    net_ = std::move(net);
    store_.watch(net_->watchers(false));
    net_->wake_all(store_, true);
  }

  /// At the root: one of these facts must hold.
  void add_clause(std::span<const fact> facts) {
    if (std::ranges::any_of(facts, [this](const fact& each) { return each.holds(store_); })) return;
    scratch_.clear();
    const auto add = [this](const fact& each) {
      if (!(!each).holds(store_)) scratch_.push_back(literals_.literal_of(each));
    };
    for (const fact& each : facts) {
      if (each.what == relation::not_equal && store_.is_wide(each.id)) {
        add({relation::at_most, each.id, each.value - 1});
        add({relation::above, each.id, each.value});
      } else {
        add(each);
      }
    }
    std::ranges::sort(scratch_);
    scratch_.erase(std::unique(scratch_.begin(), scratch_.end()), scratch_.end());
    if (std::ranges::adjacent_find(scratch_, {}, atom_of) != scratch_.end()) return;
    is_refuted_ = is_refuted_ || scratch_.empty();
    if (scratch_.size() == 1) clauses_.assert_literal(scratch_[0], clause_reason::decision);
    if (scratch_.size() > 1) clauses_.add(scratch_, 0);
  }

  /// The fact is open, and if its variable is wide, it is a bound.
  void decide(const fact& chosen) {
    levels_.push_back({history_.now(), store_.begin_move()});
    ++history_.level;
    clauses_.assert_literal(literals_.literal_of(chosen), clause_reason::decision);
  }

  /// It pauses after a fixed amount of work, and when the history has grown, so that limits hold.
  status propagate() {
    const network& net = *net_;
    const std::uint32_t start = history_.now();
    std::size_t changes_allowed = 200 + 2 * store_.variables();
    const std::size_t room = history_.changes.capacity();
    for (std::size_t work = 0; work < net.most_work() && history_.now() <= room;) {
      if (!clauses_.propagate(conflict_)) return status::conflict;
      const std::size_t i = next_propagator();
      if (i == propagation_queue::none) return settle();
      const network::slot& next = net[i];
      history_.why = {static_cast<std::uint32_t>(i), true_literal};
      const bool is_alive = next.runs->propagate(store_);
      throw_if_halted(store_);
      literals_.update();
      if (!is_alive) {
        conflict_.clear();
        if (level() > 0) reasons_.add_for_failure(*next.runs, conflict_);
        return status::conflict;
      }
      if (next.is_idempotent) store_.queue().remove(i);
      work += next.work;
      effort_ += next.effort;
      if (history_.now() - start < changes_allowed) continue;
      changes_allowed *= 4;
      if (const auto facts = cycle_detector{store_, history_, net}.find_conflict(start)) {
        conflict_.clear();
        if (probe_ != nullptr)
          probe_->on_nogood({nogood::source::cycle,
                             nullptr,
                             *facts,
                             {},
                             {store_, history_, history_.now()},
                             root()});
        if (level() > 0) reasons_.add(*facts, conflict_);
        return status::conflict;
      }
    }
    if (level() == 0 && clauses_.propagate(conflict_)) settle();
    return level() > 0 || literals_.trail().empty() ? status::paused : status::conflict;
  }

  /// After a conflict: learns a clause, and jumps back to where that asserts a literal. Returns its
  /// glue.
  std::uint32_t learn() {
    store_.queue().clear();
    const std::span<const literal> clause = analysis_.learn(conflict_);
    clauses_.note_conflict();
    learned_ = clause;
    if (probe_ != nullptr) probe_->on_clause(facts_of(clause));
    if (clause.empty()) {
      is_refuted_ = true;
      return 0;
    }
    const std::uint32_t glue = analysis_.glue_of(clause);
    return_to(clause.size() == 1 ? 0 : literals_.stamp_of(clause[1]).level);
    clauses_.assert_literal(
        clause[0], clause.size() == 1 ? clause_reason::decision : clauses_.add(clause, glue));
    return glue;
  }

  /// For a state that has settled, or after a conflict.
  void return_to(std::uint32_t level) {
    if (level >= levels_.size()) return;
    phases_.resize(literals_.atoms());
    const std::uint32_t time = levels_[level].time;
    effort_ += std::uint64_t{24} * (history_.now() - time);
    literals_.rewind(level, time, [this](literal l) {
      phases_[atom_of(l)] = l % 2 == 0 ? 1 : 0;
      activities_.offer(atom_of(l));
    });
    clauses_.rewind();
    store_.rewind(time);
    for (; levels_.size() > level; levels_.pop_back()) store_.undo(levels_.back().cells);
    history_.level = level;
  }

  /// For the root, once it has settled.
  void clean(std::size_t kept) {
    const std::vector<bool> is_used = clauses_.clean(kept);
    literals_.collect([&](atom a) { return is_used[a]; },
                      [this](atom a) { activities_.forget(a); });
  }

  /// The decisions from which a fact follows.
  std::vector<fact> decisions_behind(const fact& said) {
    return facts_of(analysis_.decisions_behind(literals_.literal_of(said)));
  }

  /// The clause of the last conflict, if it has no more literals than that.
  std::optional<std::vector<fact>> last_clause(std::size_t longest) const {
    return learned_.size() <= longest ? std::optional{facts_of(learned_)} : std::nullopt;
  }

 private:
  struct level_start {
    std::uint32_t time;
    store::mark cells;
  };

  std::vector<fact> facts_of(std::span<const literal> all) const {
    std::vector<fact> facts(all.size());
    std::ranges::transform(all, facts.begin(), [this](literal l) { return literals_.fact_of(l); });
    return facts;
  }

  /// The cheap ones take turns, and then so do the others.
  BACKTRACK_INLINE std::size_t next_propagator() {
    propagation_queue& queue = store_.queue();
    const std::size_t cheap = net_->cheap_slots();
    std::size_t found = queue.take_between(turns_[0], cheap);
    if (found == propagation_queue::none) found = queue.take_between(0, turns_[0]);
    if (found == propagation_queue::none)
      found = queue.take_between(std::max(turns_[1], cheap), propagation_queue::none);
    if (found == propagation_queue::none) found = queue.take_between(cheap, turns_[1]);
    if (found != propagation_queue::none) turns_[found < cheap ? 0 : 1] = found + 1;
    return found;
  }

  status settle() {
    if (level() == 0) {
      store_.forget_history();
      literals_.forget_history();
      clauses_.rewind();
    }
    return status::settled;
  }

  std::shared_ptr<const network> net_;
  learning_probe* probe_;
  history history_;
  store store_;
  literal_table literals_{store_, history_};
  clause_store clauses_{store_, history_, literals_};
  activities activities_;
  reasons reasons_{store_, history_, net_, literals_, clauses_, probe_};
  conflict_analysis analysis_{store_, literals_, clauses_, reasons_, activities_};

  std::vector<level_start> levels_;
  std::array<std::size_t, 2> turns_{};
  std::vector<std::uint8_t> phases_;  ///< by atom
  std::vector<literal> conflict_;
  std::span<const literal> learned_;  ///< from it
  std::vector<literal> scratch_;
  std::uint64_t effort_ = 0;
  bool is_refuted_ = false;
};

}  // namespace backtrack::cp::detail
