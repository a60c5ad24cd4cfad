// all_different, by Régin's method: a value stays only if some matching of the items to different
// values uses it. Fixed items are left to the cheaper propagators.
//
// Given one matching, say that a value leads to all the values of the item that has it. An item can
// change to another value if that leads, in some steps, to an unused value or to the item's own.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <utility>

#include "backtrack/detail/cp/constraints/all_different/distinct_items.hpp"

namespace backtrack::cp::detail {

class matching final : public distinct_items {
 public:
  /// There are at most 64 items, all moderate. It acts while the open ones have values less than 64
  /// apart.
  matching(store& s, views items, priority when)
      : distinct_items{std::move(items)}, last_matching_{s.add_cells(items_.size(), 0)} {
    subscribe(s, items_, event::any);
    rank = when;
    is_idempotent = true;
    extra_effort = 8 * items_.size();
  }

  bool propagate(store& s) const override {
    value_graph graph;
    word open = 0;
    integer last = -largest_moderate;
    for (std::size_t i = 0; i < items_.size(); ++i) {
      const bool is_open = !items_[i].is_fixed(s);
      open |= word{is_open} << i;
      graph.from = std::min(graph.from, is_open ? items_[i].min(s) : largest_moderate);
      last = std::max(last, is_open ? items_[i].max(s) : -largest_moderate);
    }
    if (last - graph.from >= 64) return true;
    if (!match(s, open, graph)) return false;
    const word flexible = graph.leading_to(~graph.used, graph.used);
    if (!keep(s, graph, flexible & graph.used, flexible)) return false;
    for (word rest = ~flexible; rest != 0;) {
      const word start = rest & -rest;
      const word component = graph.leading_to(start, graph.reached_from(start, rest));
      if (!keep(s, graph, component, component)) return false;
      rest &= ~component;
    }
    return true;
  }

 private:
  static std::size_t index_of(word lowest_of) {
    return static_cast<std::size_t>(lowest_bit(lowest_of));
  }

  /// A matching. The arrays go by value, and are set for the values that are used.
  struct value_graph {
    std::array<std::size_t, 64> item;
    std::array<word, 64> leads_to;
    word used = 0;
    integer from = largest_moderate;  ///< the value of bit 0

    void give(word value, std::size_t to, word its_values) {
      item[index_of(value)] = to;
      leads_to[index_of(value)] = its_values;
      used |= value;
    }

    /// Finds an item a value, for which others may have to change theirs.
    bool augment(std::size_t to, word its_values, word& tried) {
      if (const word unused = its_values & ~used; unused != 0) {
        give(unused & -unused, to, its_values);
        return true;
      }
      word rest = its_values & ~tried;
      for (tried |= rest; rest != 0; rest &= rest - 1) {
        if (augment(item[index_of(rest)], leads_to[index_of(rest)], tried)) {
          give(rest & -rest, to, its_values);
          return true;
        }
      }
      return false;
    }

    word reached_from(word start, word among) const {
      word reached = start;
      for (word done = 0; done != reached && reached != among;) {
        const word next = reached & ~done;
        reached |= leads_to[index_of(next)] & among;
        done |= next & -next;
      }
      return reached;
    }

    /// `goals`, and those `among` some used values that lead to them.
    word leading_to(word goals, word among) const {
      for (word before = 0; before != goals;) {
        before = goals;
        for (word rest = among & ~goals; rest != 0; rest &= rest - 1)
          goals |= (leads_to[index_of(rest)] & goals) != 0 ? rest & -rest : 0;
      }
      return goals;
    }
  };

  /// Repairs the matching of the last run.
  bool match(store& s, word open, value_graph& graph) const {
    word* const last = s.hints(last_matching_);
    const int turn = static_cast<int>(graph.from & 63);
    word unmatched = 0;
    for (; open != 0; open &= open - 1) {
      const std::size_t i = index_of(open);
      const word values = items_[i].values(s, graph.from);
      if (const word own = std::rotr(last[i], turn); (own & values & ~graph.used) != 0) {
        graph.give(own, i, values);
      } else {
        unmatched |= open & -open;
      }
    }
    if (unmatched == 0) return true;
    for (; unmatched != 0; unmatched &= unmatched - 1) {
      const std::size_t i = index_of(unmatched);
      if (word tried = 0; !graph.augment(i, items_[i].values(s, graph.from), tried)) return false;
    }
    for (word rest = graph.used; rest != 0; rest &= rest - 1)
      last[graph.item[index_of(rest)]] = std::rotl(rest & -rest, turn);
    return true;
  }

  /// The items that have the values `of` keep only the values `kept`.
  bool keep(store& s, const value_graph& graph, word of, word kept) const {
    for (; of != 0; of &= of - 1) {
      const word gone = graph.leads_to[index_of(of)] & ~kept;
      if (gone != 0 && !items_[graph.item[index_of(of)]].remove_values(s, graph.from, gone))
        return false;
    }
    return true;
  }

  std::size_t last_matching_;  ///< hints: each item's value modulo 64, as a bit
};

}  // namespace backtrack::cp::detail
