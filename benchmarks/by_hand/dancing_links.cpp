// A recursive dancing-links counter with no colours and no secondary items.
#include <concepts>
#include <cstdint>
#include <vector>

#include "by_hand/by_hand.hpp"

namespace by_hand {
namespace {

using exact_cover::index;

class dancer {
 public:
  explicit dancer(const exact_cover::instance& given) : root_{given.items}, sizes_(root_ + 1) {
    for (index i = 0; i <= root_; ++i) {
      cells_.push_back({i, i, i});
      ring_.push_back({i == 0 ? root_ : i - 1, i == root_ ? 0 : i + 1});
    }
    cells_.push_back({spacer, 0, 0});
    for (const exact_cover::option& option : given.options) {
      const auto first = static_cast<index>(cells_.size());
      for (const exact_cover::use& use : option.uses) {
        cells_.push_back({use.item, cells_[use.item].up, use.item});
        link(static_cast<index>(cells_.size() - 1));
      }
      cells_[first - 1].down = static_cast<index>(cells_.size() - 1);
      cells_.push_back({spacer, first, 0});
    }
  }

  std::uint64_t count() {
    if (ring_[root_].right == root_) return 1;
    index item = root_;
    index fewest = spacer;
    for (index i = ring_[root_].right; i != root_ && fewest > 0; i = ring_[i].right) {
      if (sizes_[i] < fewest) fewest = sizes_[item = i];
    }
    if (fewest == 0) return 0;
    std::uint64_t total = 0;
    cover(item);
    for (index row = cells_[item].down; row != item; row = cells_[row].down) {
      others_in(row, [&](index cell) { cover(cells_[cell].item); });
      total += count();
      for (index cell = row - 1; cell != row; --cell) {
        if (cells_[cell].item == spacer) cell = cells_[cell].down;
        if (cell == row) break;
        uncover(cells_[cell].item);
      }
    }
    uncover(item);
    return total;
  }

 private:
  static constexpr index spacer = ~index{0};

  struct cell_links {
    index item, up, down;
  };
  struct neighbours {
    index left, right;
  };

  template <std::invocable<index> Visit>
  void others_in(index row, Visit visit) {
    for (index cell = row + 1; cell != row;) {
      if (cells_[cell].item == spacer) {
        cell = cells_[cell].up;
      } else {
        visit(cell++);
      }
    }
  }

  void link(index cell) {
    const cell_links own = cells_[cell];
    cells_[own.up].down = cells_[own.down].up = cell;
    ++sizes_[own.item];
  }

  void cover(index item) {
    ring_[ring_[item].left].right = ring_[item].right;
    ring_[ring_[item].right].left = ring_[item].left;
    for (index row = cells_[item].down; row != item; row = cells_[row].down) {
      others_in(row, [&](index cell) {
        const cell_links own = cells_[cell];
        cells_[own.up].down = own.down;
        cells_[own.down].up = own.up;
        --sizes_[own.item];
      });
    }
  }

  void uncover(index item) {
    for (index row = cells_[item].up; row != item; row = cells_[row].up)
      others_in(row, [&](index cell) { link(cell); });
    ring_[ring_[item].left].right = ring_[ring_[item].right].left = item;
  }

  index root_;
  std::vector<index> sizes_;
  std::vector<cell_links> cells_;
  std::vector<neighbours> ring_;
};

}  // namespace

std::uint64_t dancing_links(const exact_cover::instance& given) { return dancer{given}.count(); }

}  // namespace by_hand
