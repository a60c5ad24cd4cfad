// Clauses are over facts. A fact and its opposite get a number, an *atom*, when a clause or a
// conflict first needs one, so a wide variable costs no more than a small one.
#pragma once

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>
#include "backtrack/detail/cp/kernel/explanation.hpp"

namespace backtrack::cp::detail {

/// An atom times two, and one more for the opposite of its fact.
using literal = std::uint32_t;
using atom = std::uint32_t;

inline constexpr literal true_literal = 0;

constexpr atom atom_of(literal l) { return l / 2; }
constexpr literal opposite(literal l) { return l ^ 1; }

/// Keeps the truth of each literal in step with the store. A variable that starts with two values
/// has just the atom with its own number.
class literal_table {
 public:
  /// When an atom was decided.
  struct stamp {
    /// Four times the time of the change, and then the turn within it. A reason has a lower one.
    std::uint32_t order = 0;
    std::uint32_t level = 0;

    std::uint32_t time() const { return order / 4; }
  };

  literal_table(const store& s, const history& log)
      : store_{s},
        history_{log},
        facts_(s.variables()),
        stamps_(s.variables()),
        truths_(2 * s.variables()),
        lists_(s.variables()),
        is_binary_(s.variables()),
        first_listed_{static_cast<atom>(s.variables())} {
    for (variable_id id = 0; id < s.variables(); ++id) {
      is_binary_[id] = s[id].bits == 3 ? 1 : 0;
      facts_[id] = {relation::at_most, is_binary_[id] != 0 ? id : 0,
                    is_binary_[id] != 0 ? s[id].min : 0};
      if (is_binary_[id] == 0) set(2 * id, {});
    }
  }

  /// For a variable that the store has just gained. It has a list, however few its values.
  void add_variable() {
    lists_.emplace_back();
    is_binary_.push_back(0);
  }

  std::size_t atoms() const { return facts_.size(); }
  /// How many it has made so far, also of those that it has given up.
  std::size_t atoms_made() const { return atoms_made_; }
  /// Whether it has the number of a variable with two values.
  bool is_two_valued(atom a) const { return a < first_listed_; }
  fact fact_of(literal l) const { return l % 2 == 0 ? facts_[atom_of(l)] : !facts_[atom_of(l)]; }
  const stamp& stamp_of(literal l) const { return stamps_[atom_of(l)]; }
  bool is_true(literal l) const { return truths_[l] > 0; }
  bool is_false(literal l) const { return truths_[l] < 0; }
  bool is_open(literal l) const { return truths_[l] == 0; }

  /// For a fact that the root leaves open.
  BACKTRACK_INLINE literal literal_of(const fact& said) {
    if (is_binary_[said.id] != 0) return 2 * said.id + (said.allows(facts_[said.id].value) ? 0 : 1);
    const bool is_opposite = said.what == relation::not_equal || said.what == relation::above;
    return 2 * find_or_add(is_opposite ? !said : said) + (is_opposite ? 1 : 0);
  }

  /// The literals that have become true since the root, in order.
  const std::vector<literal>& trail() const { return trail_; }

  /// Catches up with the store.
  BACKTRACK_INLINE void update() {
    for (; updated_ < history_.now(); ++updated_) {
      const change& made = history_.changes[updated_];
      const variable_id id = made.before.id;
      if (is_binary_[id] != 0) {
        assign(2 * id + (store_[id].min == made.before.min ? 0 : 1), {4 * updated_, made.level});
      } else if (!lists_[id].empty()) {
        update_list(made);
      }
    }
  }

  /// In place of `update`, where the only new change has set a variable with two values.
  BACKTRACK_INLINE void update_to(literal l) { assign(l, {4 * updated_++, history_.level}); }

  /// For a return to that level, before the store's. `release` gets each literal that was true.
  template <std::invocable<literal> Release>
  void rewind(std::uint32_t level, std::uint32_t time, Release release) {
    const auto unset = [&](literal l) {
      truths_[l] = truths_[opposite(l)] = 0;
      release(l);
    };
    for (; !trail_.empty() && stamp_of(trail_.back()).level > level; trail_.pop_back())
      unset(trail_.back());
    for (; late_.size() > level + 1; late_.pop_back()) std::ranges::for_each(late_.back(), unset);
    updated_ = std::min(updated_, time);
  }

  /// For when the store forgets its history.
  void forget_history() {
    for (const literal l : trail_) stamps_[atom_of(l)] = {};
    trail_.clear();
    updated_ = 1;
  }

  /// At the root, gives up the atoms that are decided, and those of wide variables that are not in
  /// use.
  template <std::predicate<atom> IsUsed, std::invocable<atom> Drop>
  void collect(IsUsed is_used, Drop drop) {
    for (const variable_id id : listed_) {
      std::erase_if(lists_[id], [&](entry& each) {
        for (atom* const own : {&each.at_most, &each.equal}) {
          if (*own == 0 || (is_open(2 * *own) && (!store_.is_wide(id) || is_used(*own)))) continue;
          set(2 * *own, {});
          drop(*own);
          free_.push_back(std::exchange(*own, 0));
        }
        return store_.is_wide(id) && each.at_most == 0 && each.equal == 0;
      });
    }
    std::erase_if(listed_, [this](variable_id id) { return lists_[id].empty(); });
  }

  std::size_t heap_bytes() const { return 64 * facts_.capacity() + heap_bytes_of(trail_); }

 private:
  /// The atoms for one value of a variable, or 0.
  struct entry {
    integer value;
    atom at_most = 0;
    atom equal = 0;
  };

  BACKTRACK_INLINE void set(literal l, stamp when) {
    truths_[l] = 1;
    truths_[opposite(l)] = -1;
    stamps_[atom_of(l)] = when;
  }

  BACKTRACK_INLINE void assign(literal l, stamp when) {
    set(l, when);
    trail_.push_back(l);
  }

  /// A clause asserts one fact, from which the others follow. For a propagator, a bound may follow
  /// from lost values, and a value from the bounds.
  stamp stamp_for(literal l, std::uint32_t time) const {
    const change& made = history_.changes[time];
    const relation what = fact_of(l).what;
    const std::uint32_t turn = made.why.asserted != true_literal ? (l == made.why.asserted ? 0 : 1)
                               : what == relation::not_equal     ? 0
                               : what == relation::equal         ? 2
                                                                 : 1;
    return {4 * time + turn, made.level};
  }

  /// The first entry that is not below the value. Many lists have every value.
  static std::vector<entry>::iterator place_of(std::vector<entry>& list, integer value) {
    if (list.empty() || value <= list.front().value) return list.begin();
    const auto guess = static_cast<word>(value) - static_cast<word>(list.front().value);
    if (guess < list.size() && list[guess].value == value)
      return list.begin() + static_cast<std::ptrdiff_t>(guess);
    return std::ranges::lower_bound(list, value, {}, &entry::value);
  }

  void update_list(const change& made) {
    const domain& before = made.before;
    const domain& after = past_domains{store_, history_, updated_ + 1}[before.id];
    std::vector<entry>& list = lists_[before.id];
    const auto decide = [this](atom a, bool truth) {
      const literal l = 2 * a + (truth ? 0 : 1);
      if (is_open(l)) assign(l, stamp_for(l, updated_));
    };
    if (after.min > before.min) {
      for (auto each = place_of(list, before.min); each != list.end() && each->value < after.min;
           ++each) {
        decide(each->equal, false);
        decide(each->at_most, false);
      }
    }
    if (after.max < before.max || after.is_fixed()) {
      for (auto each = place_of(list, after.max); each != list.end() && each->value <= before.max;
           ++each) {
        if (each->value > after.max || after.is_fixed())
          decide(each->equal, each->value == after.max);
        decide(each->at_most, true);
      }
    }
    holes lost = made.hole != 0 ? history_.all_holes[made.hole] : holes{after.min, 0};
    if (before.is_small())
      lost.bits =
          before.bits >> (after.min - before.min) & bits_up_to(after.max - after.min) & ~after.bits;
    for (; lost.bits != 0; lost.bits &= lost.bits - 1) {
      const integer value = lost.from + lowest_bit(lost.bits);
      if (const auto each = place_of(list, value); each != list.end() && each->value == value)
        decide(each->equal, false);
    }
  }

  /// The change that has made a fact true, or 0 if it is so at the root.
  std::uint32_t time_of(const fact& said) const {
    const domain& first = past_domains{store_, history_, 1}[said.id];
    if (said.follows_from(first)) return 0;
    std::uint32_t time = store_[said.id].saved_at;
    if (said.what == relation::not_equal && !first.is_small() &&
        store_.is_hole(said.id, said.value)) {
      for (; time != 0; time = history_.changes[time].before.saved_at) {
        const holes& made = history_.all_holes[history_.changes[time].hole];
        if ((shifted(made.bits, made.from - said.value) & 1) != 0) break;
      }
      return time;
    }
    const auto held_before = [&](std::uint32_t some) {
      return said.follows_from(history_.changes[some].before);
    };
    return held_before(time)
               ? history_.changes[history_.earliest(time, held_before)].before.saved_at
               : time;
  }

  atom find_or_add(const fact& said) {
    std::vector<entry>& list = lists_[said.id];
    auto place = place_of(list, said.value);
    if (list.empty()) listed_.push_back(said.id);
    if (place == list.end() || place->value != said.value) place = list.insert(place, {said.value});
    atom& own = said.what == relation::equal ? place->equal : place->at_most;
    if (own == 0) own = add(said);
    return own;
  }

  BACKTRACK_NOINLINE atom add(const fact& said) {
    if (free_.empty()) {
      free_.push_back(static_cast<atom>(facts_.size()));
      facts_.emplace_back();
      stamps_.emplace_back();
      truths_.resize(truths_.size() + 2);
    }
    ++atoms_made_;
    const atom made = free_.back();
    free_.pop_back();
    facts_[made] = said;
    truths_[2 * std::size_t{made}] = truths_[2 * std::size_t{made} + 1] = 0;
    for (const literal l : {2 * made, 2 * made + 1}) {
      if (!fact_of(l).holds(store_)) continue;
      const std::uint32_t time = time_of(fact_of(l));
      set(l, time == 0 ? stamp{} : stamp_for(l, time));
      if (late_.size() <= stamp_of(l).level) late_.resize(stamp_of(l).level + 1);
      if (stamp_of(l).level > 0) late_[stamp_of(l).level].push_back(l);
    }
    return made;
  }

  const store& store_;
  const history& history_;
  std::vector<fact> facts_;  ///< by atom; each is `equal` or `at_most`
  std::vector<stamp> stamps_;
  std::vector<std::int8_t> truths_;        ///< by literal
  std::vector<std::vector<entry>> lists_;  ///< by variable, in order
  std::vector<std::uint8_t> is_binary_;    ///< by variable
  atom first_listed_;
  std::size_t atoms_made_ = 0;
  std::vector<variable_id> listed_;  ///< those whose list is not empty
  std::vector<atom> free_;
  std::vector<literal> trail_;
  std::vector<std::vector<literal>>
      late_;                   ///< by level: those whose atoms were made after they were true
  std::uint32_t updated_ = 1;  ///< the time up to which the truths are right
};

}  // namespace backtrack::cp::detail
