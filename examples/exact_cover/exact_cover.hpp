// Exact cover with colours: choose options so that each primary item is used exactly once.
//
// A state is the table of what is still possible, the options chosen, and the item to cover next:
// the one with the fewest options. A move is one of those options. The table is far too large to
// copy at each node, and a move changes little of it, so this problem has an `undo`.
#pragma once

#include <string>
#include <vector>

#include "instance.hpp"
#include "links.hpp"

namespace exact_cover {

struct covers {
  const instance& given;

  struct state {
    links table;
    std::vector<index> items;   ///< those branched on; the last is the next
    std::vector<index> chosen;  ///< a cell of each option
    bool operator==(const state&) const = default;
  };

  /// An item's list, read in place. A range may point into the state like this: the search touches
  /// it only when `undo` has put the table back as it was.
  struct option_list {
    const links* table;
    index item;

    struct iterator {
      const links* table;
      index cell;
      index operator*() const { return cell; }
      void operator++() { cell = table->below(cell); }
      bool operator==(const iterator& other) const { return cell == other.cell; }
    };

    iterator begin() const { return {table, table->below(item)}; }
    iterator end() const { return {table, item}; }
    index size() const { return table->options_of(item); }  ///< optional; helps threads to split
  };

  state root() const {
    state s{links{given}, {}, {}};
    pick_item(s);
    return s;
  }

  static option_list candidates(const state& s) { return {&s.table, s.items.back()}; }

  /// Options that clash have been unlinked already.
  static bool feasible(const state& /*s*/, index /*cell*/) { return true; }

  static void apply(state& s, index cell) {
    s.table.commit(cell);
    s.chosen.push_back(cell);
    pick_item(s);
  }

  /// The steps of `apply`, backwards.
  static void undo(state& s, index cell) {
    if (s.table.options_of(s.items.back()) > 0) s.table.uncover(s.items.back());
    s.items.pop_back();
    s.chosen.pop_back();
    s.table.uncommit(cell);
  }

  static bool is_solution(const state& s) { return s.table.is_no_item(s.items.back()); }

  std::string move_label(const state& s, index cell) const {
    return given.options[s.table.option_of(cell)].text;
  }

  static std::vector<index> chosen_options(const state& s) {
    std::vector<index> numbers = s.chosen;
    for (index& each : numbers) each = s.table.option_of(each);
    return numbers;
  }

 private:
  /// Covers the next item here, once for all of its options.
  static void pick_item(state& s) {
    s.items.push_back(s.table.tightest_item());
    if (s.table.options_of(s.items.back()) > 0) s.table.cover(s.items.back());
  }
};

}  // namespace exact_cover
