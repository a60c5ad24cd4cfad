// A store that propagates clauses and constraints, and learns from its conflicts.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <deque>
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
    for (const conditional_row& each : model.compiled->rows) {
      throw_if_halted(store_);
      rows_.add(each);
    }
    rows_.sort_waiting();
    const std::span<const fact> all{model.compiled->clauses};
    for (std::size_t first = 0; const std::size_t end : model.compiled->clause_ends) {
      throw_if_halted(store_);
      add_clause(all.subspan(first, end - first));
      first = end;
    }
  }

  store& domains() { return store_; }
  const store& domains() const { return store_; }
  root_domains root() const { return {store_, history_}; }
  const literal_table& literals() const { return literals_; }
  activities& busy() { return activities_; }
  const clause_store& clauses() const { return clauses_; }
  std::uint32_t level() const { return history_.level; }
  std::uint32_t root_level() const { return history_.root_level; }
  bool is_at_root() const { return history_.level == history_.root_level; }
  bool is_in_subproblem() const { return subproblem_.has_value(); }
  /// About how long it has worked, in looks at a domain. To undo a change or to visit a clause
  /// counts as several.
  std::uint64_t effort() const {
    return effort_ + 2 * clauses_.visits() + rows_.effort() + reasons_.effort();
  }
  bool is_refuted() const { return is_refuted_; }

  /// Whether the atom was true when it was last decided.
  bool phase_of(atom a) const { return a < phases_.size() && phases_[a] != 0; }

  std::size_t heap_bytes() const {
    return store_.heap_bytes() + 2 * history_.heap_bytes() + literals_.heap_bytes() +
           2 * clauses_.heap_bytes() + rows_.heap_bytes() + reasons_.heap_bytes() + added_bytes_;
  }

  /// At the root. The network has at least the propagators of the last.
  void use_network(std::shared_ptr<const network> net) {
    net_ = std::move(net);
    store_.watch(net_->watchers(false));
    own_watchers_.reset();
    net_->wake_all(store_, true);
  }

  /// At the root, and in no subproblem.
  variable_id add_variable(integer min, integer max) {
    const variable_id id = store_.add_variable(min, max, /*listed=*/0);
    history_.root.push_back(store_[id]);
    literals_.add_variable();
    if (!own_watchers_) own_watchers_ = net_->watchers(false);
    own_watchers_->starts.push_back(own_watchers_->starts.back());
    store_.watch(*own_watchers_);
    return id;
  }

  /// At the root. The row is moderate.
  void add_row(linear_row row) {
    added_bytes_ += bytes_of(row);
    rows_.add(added_rows_.emplace_back(store_, std::move(row), always));
  }

  /// For a root that has settled. What is added or learned from now on holds in the subproblem
  /// alone.
  void enter_subproblem() {
    subproblem_ = {clauses_.end(), added_rows_.size()};
    open_level();
    history_.root_level = 1;
  }

  void leave_subproblem() {
    for (; history_.root_time > 1; --history_.root_time) {
      const domain& before = history_.changes[history_.root_time - 1].before;
      history_.root[before.id] = before;
    }
    history_.root_level = 0;
    store_.queue().clear();
    return_to(0);
    clauses_.drop_from(subproblem_->clauses);
    for (; added_rows_.size() > subproblem_->rows; added_rows_.pop_back()) {
      added_bytes_ -= bytes_of(added_rows_.back().row);
      rows_.remove_last();
    }
    subproblem_.reset();
    is_refuted_ = false;
  }

  /// At the root: one of these facts must hold. With a `glue` it counts as learned.
  void add_clause(std::span<const fact> facts, std::uint32_t glue = 0) {
    if (std::ranges::any_of(facts, [this](const fact& each) { return each.holds(store_); })) return;
    if (facts.size() == 1 &&
        (facts[0].what != relation::not_equal || !store_.is_wide(facts[0].id))) {
      history_.why = {};  // a change at the root needs no reason, and no atom
      is_refuted_ = !facts[0].enforce(store_) || is_refuted_;
      return literals_.update();
    }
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
    if (scratch_.size() > 1) clauses_.add(scratch_, glue);
  }

  /// The fact is open, and if its variable is wide, it is a bound.
  void decide(const fact& chosen) {
    open_level();
    clauses_.assert_literal(literals_.literal_of(chosen), clause_reason::decision);
  }

  /// It pauses after a fixed amount of work, and when the history has grown, so that limits hold.
  status propagate() {
    const std::uint32_t start = history_.now();
    std::size_t changes_allowed = 200 + 2 * store_.variables();
    const std::size_t room = history_.changes.capacity();
    const std::uint64_t end = effort() + net_->most_work() + 256 * rows_.size();
    while (effort() < end && history_.now() <= room) {
      if (!clauses_.propagate(conflict_)) return status::conflict;
      const propagator* failed = nullptr;
      const bool has_quick_rows = rows_.has_work();
      if (const std::size_t i = has_quick_rows ? propagation_queue::none : next_cheap_propagator();
          i != propagation_queue::none) {
        failed = run(i);
      } else if (has_quick_rows || rows_.has_slow_work()) {
        failed = rows_.work();
      } else if (const std::size_t j = next_costly_propagator(); j != propagation_queue::none) {
        failed = run(j);
      } else {
        return settle();
      }
      throw_if_halted(store_);
      if (failed != nullptr) {
        conflict_.clear();
        if (!is_at_root()) reasons_.add_for_failure(*failed, conflict_);
        return status::conflict;
      }
      if (history_.now() - start < changes_allowed) continue;
      changes_allowed *= 4;
      if (runs_in_a_cycle(start)) return status::conflict;
    }
    if (level() > 0) return status::paused;
    if (!clauses_.propagate(conflict_)) return status::conflict;
    settle();
    return status::paused;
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

  /// For a state that has settled, or after a conflict. It stays within a subproblem.
  void return_to(std::uint32_t level) {
    level = std::max(level, history_.root_level);
    if (level >= levels_.size()) return;
    phases_.resize(literals_.atoms());
    const std::uint32_t time = levels_[level].time;
    effort_ += std::uint64_t{16} * (history_.now() - time);
    literals_.rewind(level, time, [this](literal l) {
      phases_[atom_of(l)] = l % 2 == 0 ? 1 : 0;
      activities_.offer(atom_of(l));
      reasons_.forget(l);
      effort_ += 8;
    });
    clauses_.rewind();
    rows_.rewind(levels_[level].rows, time);
    store_.rewind(time);
    for (; levels_.size() > level; levels_.pop_back()) store_.undo(levels_.back().cells);
    history_.level = level;
  }

  /// For the root, once it has settled.
  void clean(std::size_t kept) {
    const std::vector<bool> is_used = clauses_.clean(kept);
    reasons_.forget_all();
    literals_.collect([&](atom a) { return is_used[a]; },
                      [this](atom a) { activities_.forget(a); });
  }

  /// The levels of the decisions from which a fact follows.
  std::vector<std::uint32_t> levels_behind(const fact& said) {
    if (said.follows_from(root()[said.id])) return {};  // so it may have no literal
    return analysis_.levels_behind(literals_.literal_of(said));
  }

  /// The clause of the last conflict, if it has no more literals than that.
  std::optional<std::vector<fact>> last_clause(std::size_t longest) const {
    return learned_.size() <= longest ? std::optional{facts_of(learned_)} : std::nullopt;
  }

 private:
  struct level_start {
    std::uint32_t time;
    store::mark cells;
    row_store::mark rows;
  };

  /// Where what belongs to it starts.
  struct subproblem_start {
    std::uint32_t clauses;
    std::size_t rows;
  };

  static std::size_t bytes_of(const linear_row& row) { return 256 + 32 * row.terms.size(); }

  void open_level() {
    levels_.push_back({history_.now(), store_.begin_move(), rows_.now()});
    ++history_.level;
  }

  /// Returns the propagator if it has failed.
  BACKTRACK_INLINE const propagator* run(std::size_t slot) {
    const network::slot& next = (*net_)[slot];
    history_.why = {static_cast<std::uint32_t>(slot), true_literal};
    const bool is_alive = next.runs->propagate(store_);
    literals_.update();
    if (next.is_idempotent) store_.queue().remove(slot);
    effort_ += 4 + next.effort;
    return is_alive ? nullptr : next.runs;
  }

  /// Whether the changes since `start` show a conflict.
  bool runs_in_a_cycle(std::uint32_t start) {
    const auto facts = cycle_detector{store_, history_, reasons_}.find_conflict(start);
    if (!facts) return false;
    conflict_.clear();
    if (probe_ != nullptr)
      probe_->on_nogood(
          {nogood::source::cycle, nullptr, *facts, {}, {store_, history_, history_.now()}, root()});
    if (!is_at_root()) reasons_.add(*facts, conflict_);
    return true;
  }

  std::vector<fact> facts_of(std::span<const literal> all) const {
    std::vector<fact> facts(all.size());
    std::ranges::transform(all, facts.begin(), [this](literal l) { return literals_.fact_of(l); });
    return facts;
  }

  // Within each kind they take turns.

  BACKTRACK_INLINE std::size_t next_cheap_propagator() {
    return take_turn(turns_[0], 0, net_->cheap_slots());
  }
  BACKTRACK_INLINE std::size_t next_costly_propagator() {
    return take_turn(turns_[1], net_->cheap_slots(), propagation_queue::none);
  }

  BACKTRACK_INLINE std::size_t take_turn(std::size_t& turn, std::size_t first, std::size_t end) {
    std::size_t found = store_.queue().take_between(std::max(turn, first), end);
    if (found == propagation_queue::none && turn > first)
      found = store_.queue().take_between(first, turn);
    if (found != propagation_queue::none) turn = found + 1;
    return found;
  }

  status settle() {
    if (level() == 0) {
      rows_.forget_history();
      store_.forget_history();
      literals_.forget_history();
      clauses_.rewind();
    }
    for (; is_at_root() && history_.root_time < history_.now(); ++history_.root_time) {
      const variable_id id = history_.changes[history_.root_time].before.id;
      history_.root[id] = store_[id];
    }
    return status::settled;
  }

  std::shared_ptr<const network> net_;
  learning_probe* probe_;
  history history_;
  store store_;
  literal_table literals_{store_, history_};
  clause_store clauses_{store_, history_, literals_};
  row_store rows_{store_, history_, literals_};
  activities activities_;
  reasons reasons_{store_, history_, net_, rows_, literals_, clauses_, probe_};
  conflict_analysis analysis_{store_, history_, literals_, clauses_, reasons_, activities_};

  std::deque<conditional_row> added_rows_;
  std::size_t added_bytes_ = 0;
  std::optional<watch_table> own_watchers_;  ///< the network's, with room for added variables
  std::optional<subproblem_start> subproblem_;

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
