// Dancing links: a sparse table from which rows and columns can be taken, and put back.
//
// Each item has a circular list of the cells that use it. Unlinking a cell leaves its own links
// alone, so it still knows where it belongs. Undoing the steps in reverse order restores the table.
#pragma once

#include <limits>
#include <optional>
#include <vector>

#include "forced_items.hpp"
#include "instance.hpp"

namespace exact_cover {

class links {
 public:
  /// Cell `i` heads the list of item `i`. The cells of the options follow, with a spacer before and
  /// after each option, so that going round an option needs no links of its own.
  explicit links(const instance& given)
      : ring_{given.items},
        items_(given.items + 1),
        forced_{given.primary_items > quick_to_scan ? given.primary_items : 0} {
    for (index i = 0; i <= ring_; ++i) {
      cells_.push_back({i, i, i, 0});
      items_[i] = {i, i, 0};
    }
    for (index i = 0; i < given.primary_items; ++i) {
      items_[i] = {items_[ring_].before, ring_, 0};
      relist(i);
    }
    cells_.push_back({spacer, 0, 0, 0});
    for (index number = 0; number < given.options.size(); ++number)
      append(given.options[number], number);
    for (index i = 0; i < given.primary_items; ++i) forced_.toggle(i, options_of(i));
  }

  bool is_no_item(index item) const { return item == ring_; }
  index options_of(index item) const { return items_[item].options; }
  index below(index cell) const { return cells_[cell].down; }

  /// The uncovered primary item with the fewest options; or, if all are covered, no item.
  index tightest_item() const {
    if (const std::optional<index> forced = forced_.tightest()) return *forced;
    index best = ring_;
    index fewest = std::numeric_limits<index>::max();
    for (index i = items_[ring_].after; i != ring_ && fewest > 0; i = items_[i].after) {
      if (items_[i].options < fewest) {
        best = i;
        fewest = items_[i].options;
      }
    }
    return best;
  }

  /// The number of the option that has this cell.
  index option_of(index cell) const {
    while (cells_[cell].item != spacer) ++cell;
    return cells_[cell].colour;
  }

  /// Takes an item out of play, and all its options out of the other items' lists.
  void cover(index item) {
    for (index cell = below(item); cell != item; cell = below(cell)) hide(cell);
    forced_.toggle(item, options_of(item));
    items_[items_[item].before].after = items_[item].after;
    items_[items_[item].after].before = items_[item].before;
  }

  void uncover(index item) {
    relist(item);
    forced_.toggle(item, options_of(item));
    for (index cell = cells_[item].up; cell != item; cell = cells_[cell].up) unhide(cell);
  }

  /// Uses the option of `chosen`, whose own item is covered already.
  void commit(index chosen) {
    for (index cell = after(chosen); cell != chosen; cell = after(cell)) {
      if (cells_[cell].colour == 0) {
        cover(cells_[cell].item);
      } else if (cells_[cell].colour != agreed) {
        fix_colour(cells_[cell].item, cells_[cell].colour);
      }
    }
  }

  void uncommit(index chosen) {
    for (index cell = before(chosen); cell != chosen; cell = before(cell)) {
      if (cells_[cell].colour == 0) {
        uncover(cells_[cell].item);
      } else if (cells_[cell].colour != agreed) {
        free_colour(cells_[cell].item, cells_[cell].colour);
      }
    }
  }

  bool operator==(const links&) const = default;

 private:
  static constexpr index spacer = std::numeric_limits<index>::max();  ///< in place of an item
  static constexpr index agreed = std::numeric_limits<index>::max();  ///< in place of a colour
  static constexpr index quick_to_scan = 500;                         ///< primary items

  /// In a spacer, `up` is the first cell of the option before it and `colour` is that option's
  /// number; `down` is the last cell of the option after it.
  struct cell_links {
    index item, up, down, colour;
    bool operator==(const cell_links&) const = default;
  };

  struct item_links {
    index before, after, options;
    bool operator==(const item_links&) const = default;
  };

  index after(index cell) const {
    return cells_[cell + 1].item == spacer ? cells_[cell + 1].up : cell + 1;
  }
  index before(index cell) const {
    return cells_[cell - 1].item == spacer ? cells_[cell - 1].down : cell - 1;
  }

  void append(const option& added, index number) {
    const auto first = static_cast<index>(cells_.size());
    for (const use& each : added.uses) {
      cells_.push_back({each.item, cells_[each.item].up, each.item, each.colour});
      relink(static_cast<index>(cells_.size() - 1));
      if (each.colour != 0) is_plain_ = false;
    }
    cells_[first - 1].down = static_cast<index>(cells_.size() - 1);
    cells_.push_back({spacer, first, 0, number});
  }

  void relist(index item) {
    items_[items_[item].before].after = items_[items_[item].after].before = item;
  }

  void relink(index cell) {
    const cell_links own = cells_[cell];
    cells_[own.up].down = cells_[own.down].up = cell;
    ++items_[own.item].options;
  }

  /// For an item that has just lost an option, or is about to get one back.
  void note_change(index item) {
    if (!forced_.watches(item)) return;
    forced_.toggle(item, options_of(item));
    forced_.toggle(item, options_of(item) + 1);
  }

  /// Unlinks the other cells of an option. Nearly all of the time goes to this loop and the next,
  /// so each has a shorter version for a table without colours and watched items.
  void hide(index kept) { is_plain_ ? hide<true>(kept) : hide<false>(kept); }
  void unhide(index kept) { is_plain_ ? unhide<true>(kept) : unhide<false>(kept); }

  template <bool IsPlain>
  void hide(index kept) {
    for (index cell = kept + 1; cell != kept;) {
      const cell_links own = cells_[cell];
      if (own.item == spacer) {
        cell = own.up;
        continue;
      }
      if (IsPlain || own.colour != agreed) {
        cells_[own.up].down = own.down;
        cells_[own.down].up = own.up;
        --items_[own.item].options;
        if (!IsPlain) note_change(own.item);
      }
      ++cell;
    }
  }

  /// The cells are in different lists, so their order doesn't matter.
  template <bool IsPlain>
  void unhide(index kept) {
    for (index cell = kept + 1; cell != kept;) {
      if (cells_[cell].item == spacer) {
        cell = cells_[cell].up;
        continue;
      }
      if (IsPlain || cells_[cell].colour != agreed) {
        if (!IsPlain) note_change(cells_[cell].item);
        relink(cell);
      }
      ++cell;
    }
  }

  /// Hides the options that give `item` another colour, and marks the rest as needing no more care.
  void fix_colour(index item, index colour) {
    for (index cell = below(item); cell != item; cell = below(cell)) {
      if (cells_[cell].colour == colour) {
        cells_[cell].colour = agreed;
      } else {
        hide(cell);
      }
    }
  }

  void free_colour(index item, index colour) {
    for (index cell = cells_[item].up; cell != item; cell = cells_[cell].up) {
      if (cells_[cell].colour == agreed) {
        cells_[cell].colour = colour;
      } else {
        unhide(cell);
      }
    }
  }

  index ring_;  ///< the entry of `items_` at which the ring of uncovered primary items starts
  std::vector<item_links> items_;
  std::vector<cell_links> cells_;
  forced_items forced_;
  bool is_plain_ = !forced_.watches(0);
};

}  // namespace exact_cover
