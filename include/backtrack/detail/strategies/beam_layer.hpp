// The states that a beam has made for its next depth, and the choice of those that it keeps.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <numeric>
#include <optional>
#include <utility>
#include <vector>

#include "backtrack/detail/problem/bound_as_cost.hpp"
#include "backtrack/detail/search/library_problem.hpp"
#include "backtrack/detail/tables/dominance_table.hpp"
#include "backtrack/detail/tables/path_tree.hpp"

namespace backtrack::detail {

/// A state in a beam. Its rank is its `guide`, or else its bound.
template <problem P, objective_sense Sense>
struct beam_entry {
  using bound_type = typename objective<P, Sense>::bound_type;
  using guide_type =
      decltype(guide_of(std::declval<const P&>(), std::declval<const state_t<P>&>()));

  [[no_unique_address]] state_claim<state_t<P>> claim;
  state_t<P> state;
  [[no_unique_address]] bound_type bound;
  [[no_unique_address]] guide_type guide;
  parent_link link;

  static const auto& rank_of([[maybe_unused]] const bound_type& bound,
                             [[maybe_unused]] const guide_type& guide) {
    if constexpr (has_guide<P>) {
      return guide;
    } else {
      return bound;
    }
  }

  const auto& rank() const { return rank_of(bound, guide); }

  static bool may_replace(const beam_entry& /*other*/) { return true; }
};

/// It has a table for each thread, and each key belongs to one of them. Entries with one key must
/// be added in a fixed order; then nothing depends on the number of tables.
template <problem P, objective_sense Sense>
class beam_layer {
 public:
  using entry = beam_entry<P, Sense>;
  using table = dominance_table<P, entry>;
  using bound_type = typename entry::bound_type;
  using rank_type = std::conditional_t<has_guide<P>, typename entry::guide_type, bound_type>;

  beam_layer(const P& p, limited_memory& memory) : problem_{p}, memory_{memory} {}

  /// For a new depth, with at least that many `tables`. Each is then cleared by its own thread.
  void reset(std::size_t tables) {
    while (parts_.size() < tables) parts_.push_back(std::make_unique<part>(problem_, memory_));
    worst_kept_.reset();
  }

  table& table_number(std::size_t i) { return parts_[i]->entries; }

  std::size_t size() const {
    std::size_t entries = 0;
    for (const auto& each : parts_) entries += each->entries.size();
    return entries;
  }

  /// Whether a state has no chance of being kept.
  bool is_hopeless(const rank_type& rank, parent_link link) const {
    return worst_kept_ && *worst_kept_ < ranked{rank, link, nullptr};
  }

  /// For each table before `narrow` or `choose`, and on any thread.
  void list_table(std::size_t i) {
    part& own = *parts_[i];
    own.listed.clear();
    own.listed.reserve(own.entries.size());
    own.best_bound.reset();
    own.entries.for_each([&](const entry& each) {
      own.listed.push_back({each.rank(), each.link, &each});
      keep_best<Sense>(own.best_bound, each.bound);
    });
  }

  /// Makes `best` no worse than any bound that is listed.
  void note_bounds(std::optional<bound_type>& best) const {
    for (const auto& each : parts_) {
      if (each->best_bound) keep_best<Sense>(best, *each->best_bound);
    }
  }

  /// Drops all but the `width` best, and the earliest among equals. Notes their best bound.
  void narrow(std::size_t width, std::optional<bound_type>& dropped) {
    select(width, dropped);
    for (const auto& each : parts_)
      each->entries.drop_if([&](const entry& other) {
        return *worst_kept_ < ranked{other.rank(), other.link, &other};
      });
  }

  /// Lists the same entries in `kept`, in search order. They stay here until their table is
  /// cleared.
  void choose(std::size_t width, std::optional<bound_type>& dropped,
              std::pmr::vector<const entry*>& kept, std::pmr::vector<parent_link>& links) {
    const std::pmr::vector<ranked>& best = select(width, dropped);
    // A counting sort by parent, as `kept` still has the parents. Then only siblings are out of
    // order.
    starts_.assign(kept.size() + 1, 0);
    for (const ranked& each : best) ++starts_[each.link.parent + 1];
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    order_.resize(best.size());
    for (std::uint32_t i = 0; i < best.size(); ++i)
      order_[starts_[best[i].link.parent]++] = {best[i].link.index, i};
    for (std::uint32_t first = 0; const std::uint32_t end : starts_) {
      throw_if_halted(limits_);
      if (end - first > 1) std::sort(order_.begin() + first, order_.begin() + end);
      first = end;
    }
    kept.clear();
    links.reserve(best.size());
    for (const auto& [index, place] : order_) {
      kept.push_back(best[place].where);
      links.push_back(best[place].link);
    }
  }

 private:
  struct ranked {
    rank_type rank;
    parent_link link;
    const entry* where;

    bool operator<(const ranked& other) const {
      return beats<Sense>(rank, other.rank) ||
             (!beats<Sense>(other.rank, rank) && link < other.link);
    }
  };

  struct alignas(64) part {
    part(const P& p, limited_memory& memory) : entries{p, memory, true}, listed{&memory} {}

    table entries;
    std::pmr::vector<ranked> listed;
    std::optional<bound_type> best_bound;
  };

  const std::pmr::vector<ranked>& select(std::size_t width, std::optional<bound_type>& dropped) {
    std::pmr::vector<ranked>& all = parts_.front()->listed;
    for (std::size_t i = 1; i < parts_.size(); ++i)
      all.insert(all.end(), parts_[i]->listed.begin(), parts_[i]->listed.end());
    if (all.size() <= width) return all;
    const auto worst = all.begin() + static_cast<std::ptrdiff_t>(width - 1);
    std::nth_element(all.begin(), worst, all.end(), [this](const ranked& a, const ranked& b) {
      return throw_if_halted(limits_), a < b;
    });
    worst_kept_ = *worst;
    for (auto lost = worst + 1; lost != all.end(); ++lost) {
      throw_if_halted(limits_);
      keep_best<Sense>(dropped, lost->where->bound);
    }
    all.erase(worst + 1, all.end());
    return all;
  }

  const P& problem_;
  limited_memory& memory_;
  shared_limits& limits_ = memory_.limits;
  std::vector<std::unique_ptr<part>> parts_;
  std::optional<ranked> worst_kept_;

  // These are members only to keep their memory. `order_` has each candidate's index and place.
  std::pmr::vector<std::uint32_t> starts_{&memory_};
  std::pmr::vector<std::pair<std::uint32_t, std::uint32_t>> order_{&memory_};
};

}  // namespace backtrack::detail
