// Models of many shapes against their recursions, on one thread.
#include <backtrack/first.hpp>
#include <backtrack/optimize.hpp>

#include "by_hand/by_hand.hpp"
#include "chessboard/chessboard.hpp"
#include "exact_cover/exact_cover.hpp"
#include "exact_cover/masks.hpp"
#include "grid_paths/grid_paths.hpp"
#include "models/boards.hpp"
#include "models/general.hpp"
#include "models/masks.hpp"
#include "queens/masks.hpp"
#include "queens/textbook.hpp"
#include "races/race.hpp"

namespace {

using namespace races;

void add_masks() {
  against(by_hand::rooks, "rooks on a random board", "",
          models::rooks{models::random_board(15, 45)});
  against(by_hand::rooks, "rooks on a striped board", "", models::rooks{models::striped_board(13)});
  against([](const auto&) { return by_hand::queens(14); }, "queens 14 in wide words", "365596",
          models::wide_queens{(1U << 14) - 1});
  against([](const auto&) { return by_hand::walks(22); }, "walks 22", "", models::walks{22});
  against(by_hand::knight_paths, "knight paths 5x6", "", models::knight_paths{5, 6});
  const models::picky_rows rows{15};
  race("picky rows", "4782969",
       {counting(rows, "scalar", {.engine = backtrack::engine::scalar}),
        counting(rows, "simd", {.engine = backtrack::engine::simd}), counting(rows)});
  race("queens 6", "4",
       {{"recursion", [] { return by_hand::queens(6); }},
        counting(queens::masks{6}),
        counting(queens::masks{6}, "all cores", {.threads = backtrack::all_cores})});
}

/// The same problem, with its `undo` out of sight.
template <backtrack::problem P>
struct copied {
  P p;

  using state = backtrack::state_t<P>;
  using move = backtrack::move_t<P>;

  state root() const { return p.root(); }
  auto candidates(const state& s) const { return p.candidates(s); }
  bool feasible(const state& s, move m) const { return p.feasible(s, m); }
  void apply(state& s, move m) const { p.apply(s, m); }
  bool is_solution(const state& s) const { return p.is_solution(s); }
};

void add_others() {
  against([](const auto& p) { return by_hand::textbook_queens(p.n); }, "textbook queens 12",
          "14200", queens::textbook{12});
  against(by_hand::costas, "Costas arrays 11", "4368", models::costas{11});
  against(by_hand::latin_squares, "Latin squares 6", "1128960", models::latin_squares{6});
  against(by_hand::knight_tours, "knight tours 5x5", "1728", models::knight_tours{5});
  against(by_hand::polyominoes, "polyominoes 15", "27394666", models::polyominoes{15});
  static const models::sticks pieces;
  race("sticks", "0",
       {{"recursion", [] { return by_hand::has_solution(pieces) ? 1 : 0; }},
        {"backtrack", [] { return backtrack::first(pieces).value ? 1 : 0; }}});
  race("grid paths 12x12", "182413291514248049241470885236",  // OEIS A007764
       {{"recursion", [] { return by_hand::paths({12}); }},
        counting(grid_paths{12}),
        counting(grid_paths{12}, "little memory", {.memory_limit = 4 << 20})});
  against(by_hand::dominoes, "dominoes 16x16", "", models::dominoes{16});
  const std::vector<std::uint64_t> board = models::random_board(20, 50);
  race("chessboard 20x20", "",
       {{"recursion", [=] { return by_hand::chessboard(board, 12); }},
        counting(chessboard::rooks{board, 12}),
        counting(chessboard::rooks{board, 12}, "two threads", {.threads = 2})});
  const auto shortest = [](int threads) {
    return backtrack::minimize(models::golomb{11}, {.threads = threads}).value.value().length;
  };
  race("Golomb ruler 11", "72",
       {{"recursion", [] { return by_hand::golomb({11}); }},
        {"backtrack", [=] { return shortest(1); }},
        {"two threads", [=] { return shortest(2); }}});
  static const exact_cover::instance box = models::pentominoes();
  race("pentominoes 6x10", "9356",
       {{"recursion", [] { return by_hand::dancing_links(box); }},
        counting(exact_cover::covers{box}),
        counting(exact_cover::masked_covers::of(box).value(), "masks")});

  race("textbook queens 12", "14200", {counting(copied<queens::textbook>{{12}}, "copying")});
  const backtrack::options some{.solution_limit = 200};
  race("200 pentomino tilings", "200",
       {counting(exact_cover::covers{box}, "backtrack", some),
        counting(copied<exact_cover::covers>{{box}}, "copying", some)});
}

[[maybe_unused]] const bool models_registered = (add_masks(), add_others(), true);

}  // namespace
