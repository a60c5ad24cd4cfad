// gecode_constraints PUZZLE LEVEL: models/constraint_models.hpp for Gecode, on one thread. It
// prints the answer, the nodes and the seconds. LEVEL is two letters, for `distinct` and for the
// arithmetic: v, b or d, for propagation on values, bounds or domains. For `cumulative` the first
// stands for basic, advanced or both. It gives up after 10 s.
//
// gecode_constraints latin_square FILE BOX SEED: completes a square, with boxes of that side unless
// it is 0. It uses domain propagation, failure counts and restarts, and gives up after 8 s.
#include <array>
#include <chrono>
#include <cmath>
#include <fstream>
#include <gecode/int.hh>
#include <gecode/minimodel.hh>
#include <gecode/search.hh>
#include <iostream>
#include <iterator>
#include <memory>
#include <string>
#include <vector>

#include "models/crossword.hpp"
#include "models/puzzle_data.hpp"

namespace {

using namespace Gecode;

IntPropLevel level_of(char letter) {
  return letter == 'v' ? IPL_VAL : letter == 'b' ? IPL_BND : IPL_DOM;
}

class puzzle : public IntMinimizeSpace {
 public:
  puzzle(const std::string& name, IntPropLevel different, IntPropLevel sums)
      : different_{different}, sums_{sums} {
    if (name == "golomb") {
      golomb(10);
      branch(*this, x_, INT_VAR_NONE(), INT_VAL_MIN());
      return;
    }
    if (name == "queens") queens(12);
    if (name == "magic") magic_square(4);
    if (name == "latin") {
      latin_square(6);
      for (int i = 0; i < 6; ++i) rel(*this, x_[i], IRT_EQ, i);
    }
    if (name == "intervals") all_interval(11);
    if (name == "costas") costas(10);
    if (name == "crossword") crossword(models::crossword::side);
    if (name.starts_with("knights")) knights_tour(std::stoi(name.substr(7)));
    if (name == "schedule") schedule();
    if (name == "generator") {
      latin_square(9);
      add_boxes(9, 3);
    }
    if (name == "nonogram") nonogram(models::nonogram::side);
    if (name == "design") block_design();
    branch(*this, x_, INT_VAR_SIZE_MIN(), INT_VAL_MIN());
    branch(*this, bits_, BOOL_VAR_NONE(), BOOL_VAL_MIN());
  }

  puzzle(const std::vector<std::string>& cells, int box, unsigned seed) {
    const int n = static_cast<int>(std::lround(std::sqrt(cells.size())));
    latin_square(n);
    for (int i = 0; const std::string& cell : cells) {
      if (cell != ".") rel(*this, x_[i], IRT_EQ, std::stoi(cell) - 1);
      ++i;
    }
    add_boxes(n, box);
    branch(*this, x_, tiebreak(INT_VAR_AFC_SIZE_MAX(0.99), INT_VAR_RND(Rnd{seed})), INT_VAL_MIN());
  }

  puzzle(puzzle& other) : IntMinimizeSpace{other} {
    x_.update(*this, other.x_);
    bits_.update(*this, other.bits_);
  }
  Space* copy() override { return new puzzle{*this}; }
  IntVar cost() const override { return x_[x_.size() - 1]; }

  void give_clue(int cell, int digit) { rel(*this, x_[cell], IRT_EQ, digit - 1); }

 private:
  void add_boxes(int n, int box) {
    const Matrix<IntVarArray> grid{x_, n, n};
    for (int top = 0; box > 0 && top < n; top += box) {
      for (int left = 0; left < n; left += box)
        distinct(*this, grid.slice(left, left + box, top, top + box), different_);
    }
  }

  void knights_tour(int side) {
    x_ = IntVarArray{*this, side * side};
    for (int i = 0; i < x_.size(); ++i)
      x_[i] = IntVar{*this, IntSet{IntArgs{models::knights_moves(i, side)}}};
    circuit(*this, x_, different_);
  }

  void nonogram(int n) {
    std::vector<DFA::Transition> transitions;
    transitions.reserve(std::size(models::nonogram::transitions) + 1);
    for (const auto& [from, value, to] : models::nonogram::transitions)
      transitions.emplace_back(from, value, to);
    transitions.emplace_back(-1, 0, 0);
    std::array accepting{models::nonogram::accepting, -1};
    const DFA line{0, transitions.data(), accepting.data()};
    bits_ = BoolVarArray{*this, n * n, 0, 1};
    for (int i = 0; i < n; ++i) {
      extensional(*this, bits_.slice(i * n, 1, n), line);
      extensional(*this, bits_.slice(i, n, n), line);
    }
  }

  /// Gecode's `count` takes no Booleans, and its sums of Booleans are quicker.
  void block_design() {
    using namespace models::design;
    bits_ = BoolVarArray{*this, points * blocks, 0, 1};
    const Matrix<BoolVarArray> x{bits_, blocks, points};
    for (int i = 0; i < points; ++i) {
      linear(*this, x.row(i), IRT_EQ, blocks_of_point);
      if (i > 0) rel(*this, x.row(i - 1), IRT_LE, x.row(i));
      for (int j = 0; j < i; ++j) {
        BoolVarArgs shared;
        for (int k = 0; k < blocks; ++k) shared << expr(*this, x(k, i) && x(k, j));
        linear(*this, shared, IRT_EQ, blocks_of_pair);
      }
    }
    for (int k = 0; k < blocks; ++k) {
      linear(*this, x.col(k), IRT_EQ, points_of_block);
      if (k > 0) rel(*this, x.col(k - 1), IRT_LQ, x.col(k));
    }
  }

  void schedule() {
    using namespace models::project;
    IntVarArgs starts;
    for (const int duration : durations) starts << IntVar{*this, 0, horizon - duration};
    x_ = IntVarArray{*this, starts};
    cumulative(*this, capacity, x_, IntArgs{durations}, IntArgs{demands},
               different_ == IPL_VAL   ? IPL_BASIC
               : different_ == IPL_BND ? IPL_ADVANCED
                                       : IPL_BASIC_ADVANCED);
  }

  void queens(int n) {
    x_ = IntVarArray{*this, n, 0, n - 1};
    distinct(*this, x_, different_);
    for (const int step : {1, -1}) distinct(*this, IntArgs::create(n, 0, step), x_, different_);
  }

  void magic_square(int n) {
    x_ = IntVarArray{*this, n * n, 1, n * n};
    distinct(*this, x_, different_);
    const auto add_up = [&](int first, int step) {
      linear(*this, x_.slice(first, step, n), IRT_EQ, n * (n * n + 1) / 2, sums_);
    };
    for (int i = 0; i < n; ++i) {
      add_up(i * n, 1);
      add_up(i, n);
    }
    add_up(0, n + 1);
    add_up(n - 1, n - 1);
  }

  void latin_square(int n) {
    x_ = IntVarArray{*this, n * n, 0, n - 1};
    for (int i = 0; i < n; ++i) {
      distinct(*this, x_.slice(i * n, 1, n), different_);
      distinct(*this, x_.slice(i, n, n), different_);
    }
  }

  IntVar difference(int i, int j) { return expr(*this, x_[i] - x_[j], sums_); }

  void all_interval(int n) {
    x_ = IntVarArray{*this, n, 0, n - 1};
    const IntVarArgs intervals{*this, n - 1, 1, n - 1};
    for (int i = 0; i + 1 < n; ++i) abs(*this, difference(i + 1, i), intervals[i], sums_);
    distinct(*this, x_, different_);
    distinct(*this, intervals, different_);
  }

  void costas(int n) {
    x_ = IntVarArray{*this, n, 0, n - 1};
    distinct(*this, x_, different_);
    for (int apart = 1; apart + 1 < n; ++apart) {
      IntVarArgs differences;
      for (int i = apart; i < n; ++i) differences << difference(i, i - apart);
      distinct(*this, differences, different_);
    }
  }

  void crossword(int n) {
    x_ = IntVarArray{*this, n * n, 0, models::crossword::letters - 1};
    TupleSet words{n};
    for (const std::vector<int>& word : models::crossword::words()) words.add(IntArgs{word});
    words.finalize();
    for (int i = 0; i < n; ++i) {
      extensional(*this, x_.slice(i * n, 1, n), words);
      extensional(*this, x_.slice(i, n, n), words);
    }
  }

  void golomb(int n) {
    x_ = IntVarArray{*this, n, 0, n * n};
    rel(*this, x_[0], IRT_EQ, 0);
    IntVarArgs distances;
    for (int i = 0; i < n; ++i) {
      for (int j = i + 1; j < n; ++j) {
        distances << difference(j, i);
        rel(*this, distances[distances.size() - 1], IRT_GQ, (j - i) * (j - i + 1) / 2);
      }
    }
    distinct(*this, distances, different_);
    rel(*this, distances[0], IRT_LE, distances[distances.size() - 1]);
  }

  IntPropLevel different_ = IPL_DOM;
  IntPropLevel sums_ = IPL_DOM;
  IntVarArray x_;
  BoolVarArray bits_;
};

void complete_square(const char* file, int box, unsigned seed) {
  std::ifstream in{file};
  const std::vector<std::string> cells{std::istream_iterator<std::string>{in}, {}};
  const auto root = std::make_unique<puzzle>(cells, box, seed);
  Search::TimeStop stop{8000};
  Search::Options settings;
  settings.cutoff = Search::Cutoff::luby(100);
  settings.stop = &stop;
  RBS<puzzle, DFS> search{root.get(), settings};
  std::cout << (std::unique_ptr<puzzle>{search.next()} ? 1 : 0) << ' ' << search.statistics().node;
}

void generate(puzzle& empty) {
  empty.status();
  unsigned long nodes = 0;
  Search::Options settings;
  settings.clone = false;
  std::cout << models::generate_sudokus([&](const std::array<int, 81>& clues) {
    auto* const copy = static_cast<puzzle*>(empty.clone());
    for (int cell = 0; const int digit : clues) {
      if (digit != 0) copy->give_clue(cell, digit);
      ++cell;
    }
    DFS<puzzle> search{copy, settings};
    int found = 0;
    while (found < 2 && std::unique_ptr<puzzle>{search.next()}) ++found;
    nodes += search.statistics().node;
    return found == 1;
  });
  std::cout << ' ' << nodes;
}

void solve(const std::string& name, const std::string& level) {
  const auto root = std::make_unique<puzzle>(name, level_of(level.at(0)), level_of(level.at(1)));
  int answer = 0;
  if (name == "golomb") {
    BAB<puzzle> search{root.get()};
    while (const std::unique_ptr<puzzle> better{search.next()}) answer = better->cost().val();
    std::cout << answer << ' ' << search.statistics().node;
  } else if (name == "generator") {
    generate(*root);
  } else {
    Search::TimeStop stop{10'000};
    Search::Options settings;
    settings.stop = &stop;
    DFS<puzzle> search{root.get(), settings};
    const int wanted = name.starts_with("knights") ? 1 : -1;
    while (answer != wanted && std::unique_ptr<puzzle>{search.next()}) ++answer;
    std::cout << answer << ' ' << search.statistics().node;
  }
}

}  // namespace

int main(int argc, char** argv) {
  if (argc != 3 && argc != 5) return 2;
  const auto start = std::chrono::steady_clock::now();
  if (argc == 3) solve(argv[1], argv[2]);
  if (argc == 5)
    complete_square(argv[2], std::stoi(argv[3]), static_cast<unsigned>(std::stoi(argv[4])));
  std::cout << ' '
            << std::chrono::duration<double>{std::chrono::steady_clock::now() - start}.count()
            << '\n';
}
