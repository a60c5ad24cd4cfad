// Recursions for the other models. They call the models' own tests, so both sides do the same work.
#include "models/general.hpp"

#include <backtrack/problem.hpp>
#include <unordered_map>

#include "by_hand/by_hand.hpp"
#include "grid_paths/grid_paths.hpp"
#include "queens/textbook.hpp"

namespace by_hand {
namespace {

using u64 = std::uint64_t;

u64 textbook_from(int n, std::vector<int>& placed) {
  if (std::ssize(placed) == n) return 1;
  u64 total = 0;
  for (int column = 0; column < n; ++column) {
    if (!queens::textbook::feasible(placed, column)) continue;
    placed.push_back(column);
    total += textbook_from(n, placed);
    placed.pop_back();
  }
  return total;
}

template <backtrack::problem Rules>
u64 copying_from(const Rules& rules, const typename Rules::state& s) {
  if (rules.is_solution(s)) return 1;
  u64 total = 0;
  for (const int move : rules.candidates(s)) {
    if (!rules.feasible(s, move)) continue;
    auto next = s;
    rules.apply(next, move);
    total += copying_from(rules, next);
  }
  return total;
}

bool sticks_from(const models::sticks& rules, const models::sticks::state& s) {
  if (rules.is_solution(s)) return true;
  for (const int piece : rules.candidates(s)) {
    if (!rules.feasible(s, piece)) continue;
    models::sticks::state next = s;
    rules.apply(next, piece);
    if (sticks_from(rules, next)) return true;
  }
  return false;
}

u64 polyominoes_from(const models::polyominoes& rules, models::polyominoes::state& s) {
  if (rules.is_solution(s)) return 1;
  u64 total = 0;
  for (const unsigned place : models::polyominoes::candidates(s)) {
    rules.apply(s, place);
    total += polyominoes_from(rules, s);
    models::polyominoes::undo(s, place);
  }
  return total;
}

void golomb_from(const models::golomb& rules, const models::golomb::state& s, int& best) {
  if (s.placed == rules.marks) {
    best = s.length;
    return;
  }
  for (int gap = 1; rules.lower_bound_from(s, gap) < best; ++gap) {
    if (!rules.feasible(s, gap)) continue;
    auto next = s;
    models::golomb::apply(next, gap);
    golomb_from(rules, next, best);
  }
}

using totals = std::unordered_map<u64, uint128>;

template <backtrack::problem Rules>
uint128 keyed_from(const Rules& rules, backtrack::state_t<Rules> s, totals& known) {
  if (rules.is_solution(s)) return 1;
  if (const auto found = known.find(rules.key(s)); found != known.end()) return found->second;
  uint128 total = 0;
  for (const int move : rules.candidates(s)) {
    if (!rules.feasible(s, move)) continue;
    auto next = s;
    rules.apply(next, move);
    total += keyed_from(rules, next, known);
  }
  return known[rules.key(s)] = total;
}

/// For boards up to 48 wide, whose key fits in one word.
struct chessboard_counter {
  const std::vector<u64>& usable;
  std::vector<u64> usable_from = std::vector<u64>(usable.size() + 1);
  totals known{};

  uint128 from(u64 taken, std::size_t row, std::size_t in_hand) {
    if (in_hand == 0) return 1;
    const u64 key = (taken & usable_from[row]) | row << 48 | in_hand << 56;
    if (const auto found = known.find(key); found != known.end()) return found->second;
    uint128 total = 0;
    for (u64 free = usable[row] & ~taken; free != 0; free &= free - 1)
      total += from(taken | (free & -free), row + 1, in_hand - 1);
    if (in_hand < usable.size() - row) total += from(taken, row + 1, in_hand);
    return known[key] = total;
  }
};

}  // namespace

u64 textbook_queens(int n) {
  std::vector<int> placed;
  return textbook_from(n, placed);
}

u64 costas(const models::costas& rules) { return copying_from(rules, {}); }
u64 latin_squares(const models::latin_squares& rules) { return copying_from(rules, rules.root()); }
u64 knight_tours(const models::knight_tours& rules) { return copying_from(rules, {}); }

bool has_solution(const models::sticks& rules) { return sticks_from(rules, rules.root()); }

int golomb(const models::golomb& rules) {
  int best = 128;
  golomb_from(rules, models::golomb::root(), best);
  return best;
}

uint128 dominoes(const models::dominoes& rules) {
  totals known;
  return keyed_from(rules, {}, known);
}

uint128 paths(const grid_paths& rules) {
  totals known;
  return keyed_from(rules, grid_paths::root(), known);
}

uint128 chessboard(const std::vector<u64>& usable, int pieces) {
  chessboard_counter counter{usable};
  for (std::size_t row = usable.size(); row-- > 0;)
    counter.usable_from[row] = usable[row] | counter.usable_from[row + 1];
  return counter.from(0, 0, static_cast<std::size_t>(pieces));
}

std::uint64_t polyominoes(const models::polyominoes& rules) {
  models::polyominoes::state start = models::polyominoes::root();
  return polyominoes_from(rules, start);
}

}  // namespace by_hand
