// The yardsticks: each model as someone would write it without the library. They are compiled by
// g++ at -O3, apart from their callers, so that no size is known at compile time.
#pragma once

#include <cstdint>
#include <vector>

#include "exact_cover/instance.hpp"

struct grid_paths;

namespace models {
struct costas;
struct dominoes;
struct polyominoes;
struct fifteen;
struct golomb;
struct knight_paths;
struct knight_tours;
struct latin_squares;
struct priced_queens;
struct rooks;
struct sticks;
struct toroidal_queens;
}  // namespace models

namespace salesman {
class tours;
}  // namespace salesman

namespace by_hand {

__extension__ using uint128 = unsigned __int128;

std::uint64_t queens(int n);
std::uint64_t langford(unsigned n);
std::uint64_t transversals(unsigned n);
std::uint64_t rooks(const models::rooks& board);
std::uint64_t walks(unsigned length);
std::uint64_t knight_paths(const models::knight_paths& board);

bool has_solution(const models::toroidal_queens& rules);
int least_price(const models::priced_queens& rules);
std::vector<std::uint64_t> count_by_price(const models::priced_queens& rules);

std::uint64_t textbook_queens(int n);
std::uint64_t costas(const models::costas& rules);
std::uint64_t latin_squares(const models::latin_squares& rules);
std::uint64_t knight_tours(const models::knight_tours& rules);
std::uint64_t polyominoes(const models::polyominoes& rules);
bool has_solution(const models::sticks& rules);
int golomb(const models::golomb& rules);

uint128 dominoes(const models::dominoes& rules);
uint128 paths(const grid_paths& rules);
uint128 chessboard(const std::vector<std::uint64_t>& usable, int pieces);

std::uint64_t dancing_links(const exact_cover::instance& given);
/// A recursion on the first empty item, with a map. There are at most 64 items.
std::uint64_t tilings(const exact_cover::instance& given);

int fewest_moves(const models::fifteen& puzzle);
std::int64_t shortest_tour(const salesman::tours& tours);

}  // namespace by_hand
