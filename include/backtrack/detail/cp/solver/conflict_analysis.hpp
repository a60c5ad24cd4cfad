// From a conflict to a clause. It replaces the latest literal by its reason until one of the last
// level is left, the first *unique implication point*. It then drops the literals that the others
// imply.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>
#include "backtrack/detail/cp/solver/activities.hpp"
#include "backtrack/detail/cp/solver/reasons.hpp"

namespace backtrack::cp::detail {

class conflict_analysis {
 public:
  conflict_analysis(const store& s, const history& log, literal_table& literals,
                    clause_store& clauses, reasons& known, activities& busy)
      : store_{s},
        history_{log},
        literals_{literals},
        clauses_{clauses},
        reasons_{known},
        activities_{busy} {}

  /// The `conflict` is true literals that can't all hold. The first literal of the clause is of the
  /// highest level, and the second of the next. It is empty if the conflict needs no decision.
  std::span<const literal> learn(std::span<const literal> conflict) {
    kept_.assign(conflict.begin(), conflict.end());
    for (literal point = true_literal; point == true_literal;) {
      level_ = 0;
      for (const literal l : kept_) level_ = std::max(level_, level_of(l));
      if (level_ == 0) {
        clear_marks();
        return std::span<const literal>{};
      }
      clear_marks();
      for (const literal l : std::exchange(kept_, {})) note(l);
      point = resolve();
      if (point != true_literal) kept_.insert(kept_.begin(), point);
    }
    minimize();
    clear_marks();
    if (kept_.size() > 1)
      std::iter_swap(kept_.begin() + 1,
                     std::ranges::max_element(kept_.begin() + 1, kept_.end(), {},
                                              [this](literal l) { return level_of(l); }));
    for (literal& l : kept_) l = opposite(l);
    return kept_;
  }

  /// The number of levels in a clause whose literals are all decided.
  std::uint32_t glue_of(std::span<const literal> clause) {
    std::uint32_t levels = 0;
    ++glue_stamp_;
    for (const literal l : clause) {
      if (level_of(l) >= level_stamps_.size()) level_stamps_.resize(level_of(l) + 1);
      levels += std::exchange(level_stamps_[level_of(l)], glue_stamp_) != glue_stamp_ ? 1U : 0U;
    }
    return levels;
  }

  /// The levels of the decisions from which a true literal follows.
  std::vector<std::uint32_t> levels_behind(literal last) {
    std::vector<std::uint32_t> found;
    for (std::vector left{last}; !left.empty();) {
      const literal l = left.back();
      left.pop_back();
      if (level_of(l) == 0 || mark_of(l) != unseen) continue;
      set_mark(l, seen);
      reasons_.is_decision(l) ? found.push_back(level_of(l)) : reasons_.add_for(l, left);
    }
    clear_marks();
    return found;
  }

 private:
  enum mark : std::uint8_t { unseen, seen, needed, redundant, not_redundant };

  /// 0 for the root, also for that of a subproblem.
  BACKTRACK_INLINE std::uint32_t level_of(literal l) const {
    const std::uint32_t level = literals_.stamp_of(l).level;
    return level > history_.root_level ? level : 0;
  }

  BACKTRACK_INLINE mark& mark_of(literal l) {
    if (atom_of(l) >= marks_.size()) marks_.resize(literals_.atoms());
    return marks_[atom_of(l)];
  }
  void set_mark(literal l, mark value) {
    if (std::exchange(mark_of(l), value) == unseen) marked_.push_back(l);
  }
  void clear_marks() {
    for (const literal l : marked_) mark_of(l) = unseen;
    marked_.clear();
  }

  BACKTRACK_INLINE void note(literal l) {
    const auto [order, level] = literals_.stamp_of(l);
    if (level <= history_.root_level || mark_of(l) != unseen) return;
    set_mark(l, seen);
    activities_.bump(atom_of(l));
    if (level < level_) return kept_.push_back(l);
    latest_.push_back(word{order} << 32 | l);
    std::ranges::push_heap(latest_);
  }

  literal take_latest() {
    std::ranges::pop_heap(latest_);
    const auto l = static_cast<literal>(latest_.back());
    latest_.pop_back();
    return l;
  }

  /// Returns the unique implication point, or `true_literal` if the level has no part in the
  /// conflict after all.
  literal resolve() {
    while (!latest_.empty()) {
      literal l = take_latest();
      while (!latest_.empty() &&
             latest_.front() >> 32 == literals_.stamp_of(l).order) {  // of one change
        const fact own = literals_.fact_of(l);
        const fact other = literals_.fact_of(static_cast<literal>(latest_.front()));
        if (!own.implies(other) && !other.implies(own)) break;
        const literal second = take_latest();
        if (other.implies(own)) l = second;
      }
      const fact said = literals_.fact_of(l);
      const bool can_be_denied = said.what != relation::equal || !store_.is_wide(said.id);
      if (latest_.empty() && can_be_denied) return l;
      if (const std::uint32_t clause = reasons_.clause_of(l); clause != 0)
        clauses_.note_use(clause, [this](std::span<const literal> all) { return glue_of(all); });
      reason_.clear();
      reasons_.add_for(l, reason_);
      for (const literal each : reason_) note(each);
    }
    return true_literal;
  }

  /// The literal of the clause that says most of that kind about the variable, or `true_literal`.
  literal& strongest(const fact& said) {
    return strongest_[said.id][said.what == relation::equal     ? 0
                               : said.what == relation::at_most ? 1
                                                                : 2];
  }

  /// A literal of the clause, other than `l`, that implies it. That one is needed from then on.
  bool is_subsumed(literal l, literal under_test) {
    if (literals_.is_two_valued(atom_of(l))) return false;
    const fact said = literals_.fact_of(l);
    return std::ranges::any_of(strongest_[said.id], [&](literal other) {
      if (other == true_literal || other == l || other == under_test ||
          mark_of(other) == redundant || !literals_.fact_of(other).implies(said))
        return false;
      mark_of(other) = needed;
      return true;
    });
  }

  void minimize() {
    levels_ = 0;
    strongest_.resize(store_.variables());
    for (const literal l : kept_) {
      const fact said = literals_.fact_of(l);
      levels_ |= word{1} << level_of(l) % 64;
      if (said.what == relation::not_equal) continue;
      if (literal& best = strongest(said);
          best == true_literal || said.implies(literals_.fact_of(best)))
        best = l;
    }
    mark_of(kept_[0]) = needed;
    const auto is_dropped = [this](literal l) {
      if (mark_of(l) == needed || !is_subsumed(l, l)) return false;
      mark_of(l) = redundant;
      return true;
    };
    const std::vector<literal> all = kept_;
    std::erase_if(kept_, is_dropped);
    std::erase_if(kept_, [this](literal l) { return mark_of(l) == seen && follows(l, l, 0); });
    for (const literal l : all) strongest_[literals_.fact_of(l).id] = {};
  }

  /// Whether its reason lies within the clause, or itself follows from that.
  bool follows(literal l, literal under_test, int depth) {
    if (depth > 30 || reasons_.is_decision(l) || !reasons_.is_cheap(l)) return false;
    const std::size_t first = reason_.size();
    reasons_.add_for(l, reason_);
    bool is_implied = true;
    for (std::size_t i = first; i < reason_.size() && is_implied; ++i) {
      const literal part = reason_[i];
      if (level_of(part) == 0 || (mark_of(part) != unseen && mark_of(part) != not_redundant) ||
          is_subsumed(part, under_test))
        continue;
      is_implied = mark_of(part) == unseen && (levels_ >> level_of(part) % 64 & 1) != 0 &&
                   follows(part, under_test, depth + 1);
      if (!is_implied) set_mark(part, not_redundant);
    }
    reason_.resize(first);
    if (is_implied) set_mark(l, redundant);
    return is_implied;
  }

  const store& store_;
  const history& history_;
  literal_table& literals_;
  clause_store& clauses_;
  reasons& reasons_;
  activities& activities_;

  std::uint32_t level_ = 0;    ///< of the conflict
  std::vector<word> latest_;   ///< a heap of the literals of that level, each below its order
  std::vector<literal> kept_;  ///< the others
  std::vector<literal> reason_;
  std::vector<mark> marks_;  ///< by atom
  std::vector<literal> marked_;
  std::vector<std::array<literal, 3>> strongest_;  ///< by variable
  word levels_ = 0;                                ///< of the clause, modulo 64
  std::vector<std::uint32_t> level_stamps_;
  std::uint32_t glue_stamp_ = 0;
};

}  // namespace backtrack::cp::detail
