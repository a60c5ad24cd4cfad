// The clauses of the model and those that have been learned, each watched through two of its
// literals.
#pragma once

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <span>
#include <utility>
#include <vector>
#include "backtrack/detail/cp/solver/literals.hpp"

namespace backtrack::cp::detail {

/// What `cause::reason` holds where a literal is asserted. Otherwise that is a propagator's slot.
struct clause_reason {
  static constexpr std::uint32_t decision = 0;
  static constexpr std::uint32_t binary =
      1U << 31;  ///< with the other literal; any other is a clause's place
};

class clause_store {
 public:
  clause_store(store& s, history& log, literal_table& literals)
      : store_{s}, history_{log}, literals_{literals} {}

  /// Makes an open literal true, unless it removes a value from within an interval.
  BACKTRACK_INLINE void assert_literal(literal l, std::uint32_t reason) {
    history_.why = {reason, l};
    if (literals_.is_two_valued(atom_of(l))) {
      store_.fix_two_valued(atom_of(l), l % 2 == 1);
      return literals_.update_to(l);
    }
    literals_.fact_of(l).enforce(store_);
    literals_.update();
  }

  /// It has two literals or more, and watches the first two. One that is learned has a `glue`: the
  /// number of its levels. Returns it as a reason for its first literal.
  std::uint32_t add(std::span<const literal> clause, std::uint32_t glue) {
    if (watches_.size() < 2 * literals_.atoms()) watches_.resize(2 * literals_.atoms());
    const auto place = static_cast<std::uint32_t>(arena_.size());
    const bool is_stored = clause.size() > 2 || history_.root_level > 0;
    if (is_stored) {
      arena_.insert(arena_.end(), {static_cast<std::uint32_t>(clause.size()), glue, uses_, 2});
      arena_.insert(arena_.end(), clause.begin(), clause.end());
      learned_ += glue > 0 && history_.root_level == 0 ? 1 : 0;
    }
    watch(clause[0], clause[1], is_stored ? place : 0);
    return is_stored ? place : clause_reason::binary | clause[1];
  }

  /// Where the next clause of a subproblem will be.
  std::uint32_t end() const { return static_cast<std::uint32_t>(arena_.size()); }

  /// Drops the clauses of a subproblem, which started at that place.
  void drop_from(std::uint32_t first) {
    for (std::uint32_t place = first; place < arena_.size(); place += header + arena_[place]) {
      for (const literal l : literals_of(place).first(2))
        watch_count_ -=
            std::erase_if(watches_[l], [=](const watcher& w) { return w.place >= first; });
    }
    arena_.resize(first);
  }

  std::span<const literal> literals_of(std::uint32_t place) const {
    return {&arena_[place + header], arena_[place]};
  }

  /// For a clause that has taken part in a conflict. `glue` works that out anew.
  template <std::invocable<std::span<const literal>> Glue>
  void note_use(std::uint32_t place, Glue glue) {
    arena_[place + last_use] = uses_;
    if (std::uint32_t& own = arena_[place + glue_at]; own > lasting_glue)
      own = std::min(own, glue(literals_of(place)));
  }
  void note_conflict() { ++uses_; }

  /// Returns false if all the literals of a clause are false, and puts their opposites in
  /// `conflict`.
  bool propagate(std::vector<literal>& conflict) {
    for (const std::vector<literal>& trail = literals_.trail(); propagated_ < trail.size();) {
      const literal lost = opposite(trail[propagated_++]);
      if (lost < watches_.size() && !watches_[lost].empty() && !visit(lost, conflict)) return false;
    }
    return true;
  }

  /// For when the trail has shrunk.
  void rewind() { propagated_ = std::min(propagated_, literals_.trail().size()); }

  std::size_t learned() const { return learned_; }
  std::uint64_t visits() const { return visits_; }
  std::size_t heap_bytes() const {
    return heap_bytes_of(arena_) + heap_bytes_of(watches_) + 2 * sizeof(watcher) * watch_count_;
  }

  /// At the root, drops what that has decided, and of the learned clauses all but the `kept` best.
  /// Returns by atom whether any clause has it.
  std::vector<bool> clean(std::size_t kept) {
    std::vector<std::uint32_t> places;
    for (std::uint32_t place = 1; place < arena_.size(); place += header + arena_[place]) {
      if (arena_[place + glue_at] > 0) places.push_back(place);
    }
    std::ranges::sort(places, {},
                      [this](std::uint32_t place) { return rank_of(place) << 32 | place; });
    for (std::size_t i = kept; i < places.size(); ++i) arena_[places[i] + header] = true_literal;

    std::vector<bool> is_used(literals_.atoms());
    watch_count_ = learned_ = 0;
    for (literal l = 0; l < watches_.size(); ++l) {
      std::erase_if(watches_[l], [&](const watcher& w) {
        return w.place != 0 || !literals_.is_open(l) || !literals_.is_open(w.blocker);
      });
      watch_count_ += watches_[l].size();
      if (!watches_[l].empty()) is_used[atom_of(l)] = true;
    }
    const std::vector<std::uint32_t> old = std::exchange(arena_, {0});
    std::vector<literal> rest;
    for (std::size_t place = 1; place < old.size(); place += header + old[place]) {
      const std::span<const literal> all{&old[place + header], old[place]};
      if (std::ranges::any_of(all, [this](literal l) { return literals_.is_true(l); })) continue;
      rest.clear();
      std::ranges::copy_if(all, std::back_inserter(rest),
                           [this](literal l) { return literals_.is_open(l); });
      if (rest.size() < 2) continue;  // a learned one, which an interval has ignored
      for (const literal l : rest) is_used[atom_of(l)] = true;
      const std::uint32_t now = add(rest, old[place + glue_at]);
      if (rest.size() > 2) arena_[now + last_use] = old[place + last_use];
    }
    return is_used;
  }

 private:
  // A clause in the arena is its size, these three, and its literals.
  static constexpr std::uint32_t glue_at = 1;
  static constexpr std::uint32_t last_use = 2;
  static constexpr std::uint32_t search_from =
      3;  ///< where the last search for a literal to watch has ended
  static constexpr std::uint32_t header = 4;

  static constexpr std::uint32_t lasting_glue = 2;

  struct watcher {
    literal blocker;      ///< another literal; while that is true the clause needn't be looked at
    std::uint32_t place;  ///< or 0, if the clause has just those two
  };

  /// Lower is better: those that have been of use lately, and more so the fewer levels they have.
  std::uint64_t rank_of(std::uint32_t place) const {
    const std::uint64_t glue = arena_[place + glue_at];
    const std::uint64_t age = uses_ - arena_[place + last_use];
    return glue <= lasting_glue ? age / 16 : glue <= 6 ? age / 4 : age;
  }

  void watch(literal a, literal b, std::uint32_t place) {
    watches_[a].push_back({b, place});
    watches_[b].push_back({a, place});
    watch_count_ += 2;
  }

  bool visit(literal lost, std::vector<literal>& conflict) {
    std::vector<watcher>& list = watches_[lost];
    watcher* kept = list.data();
    const watcher* next = kept;
    const watcher* const end = next + list.size();
    bool is_alive = true;
    visits_ += list.size();
    while (next != end && is_alive) {
      watcher w = *next++;
      if (!literals_.is_true(w.blocker) && w.place != 0 && move_watch(lost, w)) continue;
      *kept++ = w;
      if (literals_.is_true(w.blocker)) continue;
      is_alive = literals_.is_open(w.blocker);
      if (is_alive) {
        assert_literal(w.blocker, w.place != 0 ? w.place : clause_reason::binary | lost);
      } else {
        conflict = {lost, w.blocker};
        if (w.place != 0) conflict.assign(literals_of(w.place).begin(), literals_of(w.place).end());
        if (w.place != 0) arena_[w.place + last_use] = uses_;
        for (literal& each : conflict) each = opposite(each);
      }
    }
    list.erase(list.begin() + (kept - list.data()), list.begin() + (next - list.data()));
    return is_alive;
  }

  /// Makes the other watched literal the blocker. Returns whether a third has taken the place of
  /// `lost`.
  BACKTRACK_INLINE bool move_watch(literal lost, watcher& w) {
    std::uint32_t* const head = &arena_[w.place];
    literal* const all = head + header;
    w.blocker = all[0] ^ all[1] ^ lost;
    if (literals_.is_true(w.blocker)) return false;
    const std::uint32_t start = head[search_from];
    std::uint32_t i = start;
    while (i < head[0] && literals_.is_false(all[i])) ++i;
    if (i == head[0]) {
      for (i = 2; i < start && literals_.is_false(all[i]);) ++i;
      if (i == start) return false;
    }
    head[search_from] = i;
    all[0] = w.blocker;
    all[1] = std::exchange(all[i], lost);
    watches_[all[1]].push_back(w);
    return true;
  }

  store& store_;
  history& history_;
  literal_table& literals_;
  std::vector<std::uint32_t> arena_{0};
  std::vector<std::vector<watcher>>
      watches_;                 ///< by literal: the clauses to look at once it is false
  std::size_t propagated_ = 0;  ///< of the trail
  std::size_t learned_ = 0;     ///< with more than two literals
  std::size_t watch_count_ = 0;
  std::uint64_t visits_ = 0;
  std::uint32_t uses_ = 0;  ///< a clock, which counts the conflicts
};

}  // namespace backtrack::cp::detail
