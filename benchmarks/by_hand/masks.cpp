// Recursions over masks, with the state in arguments.
#include "models/masks.hpp"

#include <algorithm>
#include <bit>
#include <limits>

#include "by_hand/by_hand.hpp"

namespace by_hand {
namespace {

using models::u32;
using models::u64;

u64 queens_from(u32 all, u32 columns, u32 rising, u32 falling) {
  if (columns == all) return 1;
  u64 total = 0;
  for (u32 free = all & ~(columns | rising | falling); free != 0; free &= free - 1) {
    const u32 bit = free & -free;
    total += queens_from(all, columns | bit, (rising | bit) << 1, (falling | bit) >> 1);
  }
  return total;
}

u64 langford_from(u32 free, u32 distance) {
  if (free == 0) return 1;
  u64 total = 0;
  for (u32 slots = free & free >> distance; slots != 0; slots &= slots - 1) {
    const u32 slot = slots & -slots;
    total += langford_from(free ^ slot ^ slot << distance, distance - 1);
  }
  return total;
}

u64 transversals_from(u32 n, u32 all, u32 columns, u32 diagonals) {
  if (columns == all) return 1;
  u64 total = 0;
  for (u32 free = all & ~(columns | diagonals); free != 0; free &= free - 1) {
    const u32 taken = diagonals | (free & -free);
    total +=
        transversals_from(n, all, columns | (free & -free), (taken << 1 | taken >> (n - 1)) & all);
  }
  return total;
}

u64 rooks_from(const models::rooks& board, u32 columns, u32 row) {
  if (row == board.n) return 1;
  u64 total = 0;
  for (u32 free = board.allowed[row] & ~columns; free != 0; free &= free - 1) {
    total += rooks_from(board, columns | (free & -free), row + 1);
  }
  return total;
}

u64 walks_from(u64 visited, u64 at, unsigned steps_left) {
  if (steps_left == 0) return 1;
  u64 total = 0;
  for (u64 free = models::around(at) & ~visited; free != 0; free &= free - 1) {
    total += walks_from(visited | (free & -free), free & -free, steps_left - 1);
  }
  return total;
}

u64 knight_paths_from(const models::knight_paths& board, u32 visited, u32 at) {
  if (visited == board.all) return 1;
  u64 total = 0;
  for (u32 free = board.leaps[at] & ~visited; free != 0; free &= free - 1) {
    total += knight_paths_from(board, visited | (free & -free),
                               static_cast<u32>(std::countr_zero(free)));
  }
  return total;
}

bool toroidal_from(u32 n, u32 all, u32 columns, u32 rising, u32 falling) {
  if (columns == all) return true;
  for (u32 free = all & ~(columns | rising | falling); free != 0; free &= free - 1) {
    const u32 up = rising | (free & -free);
    const u32 down = falling | (free & -free);
    if (toroidal_from(n, all, columns | (free & -free), (up << 1 | up >> (n - 1)) & all,
                      (down >> 1 | down << (n - 1)) & all))
      return true;
  }
  return false;
}

struct priced_search {
  int n;
  u32 all;
  int best = std::numeric_limits<int>::max();
  std::vector<u64> by_price{};

  template <bool Minimizes>
  void from(u32 columns, u32 rising, u32 falling, int row, int price) {
    if (row == n) {
      if constexpr (Minimizes) best = std::min(best, price);
      if constexpr (!Minimizes) ++by_price[static_cast<std::size_t>(price)];
      return;
    }
    if (Minimizes && price + n - row - 1 >= best) return;
    for (u32 free = all & ~(columns | rising | falling); free != 0; free &= free - 1) {
      const u32 bit = free & -free;
      from<Minimizes>(columns | bit, (rising | bit) << 1, (falling | bit) >> 1, row + 1,
                      price + std::abs(row - std::countr_zero(free)));
    }
  }
};

}  // namespace

bool has_solution(const models::toroidal_queens& rules) {
  return toroidal_from(rules.n, rules.all, 0, 0, 0);
}

int least_price(const models::priced_queens& rules) {
  priced_search search{rules.n, rules.all};
  search.from<true>(0, 0, 0, 0, 0);
  return search.best;
}

std::vector<u64> count_by_price(const models::priced_queens& rules) {
  priced_search search{rules.n, rules.all};
  search.by_price.resize(static_cast<std::size_t>(rules.n) * static_cast<std::size_t>(rules.n));
  search.from<false>(0, 0, 0, 0, 0);
  return search.by_price;
}

u64 queens(int n) { return queens_from((1U << n) - 1, 0, 0, 0); }
u64 langford(unsigned n) { return langford_from((1U << 2 * n) - 1, n + 1); }
u64 transversals(unsigned n) { return transversals_from(n, (1U << n) - 1, 0, 0); }
u64 rooks(const models::rooks& board) { return rooks_from(board, 0, 0); }
u64 walks(unsigned length) { return walks_from(1, 1, length); }
u64 knight_paths(const models::knight_paths& board) { return knight_paths_from(board, 1, 0); }

}  // namespace by_hand
