// Puzzles whose moves run in cycles. In each, the state is its own key.
#pragma once

#include <array>
#include <backtrack/bits.hpp>
#include <backtrack/integers.hpp>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <random>
#include <string>
#include <string_view>
#include <unordered_set>
#include <utility>
#include <vector>

namespace models {

/// Klotski on 4 × 5 cells. A state has a mask of the top left corners for each shape, and a move
/// is a direction and such a corner.
struct klotski {
  using state = std::array<std::uint32_t, 4>;  ///< 1 × 1, lying, standing and 2 × 2

  // A row has a fifth cell, which is a wall.
  static constexpr std::array<std::uint32_t, 4> shapes{0b1, 0b11, 0b100001, 0b1100011};
  static constexpr std::uint32_t board = 0b01111'01111'01111'01111'01111;
  static constexpr std::array<int, 4> steps{1, 5, -1, -5};

  static state root() { return {0b01001'00110U << 15, 1U << 11, 0b01001'00000'01001, 1U << 1}; }
  static auto candidates(const state& s) {
    const backtrack::mask128 corners = s[0] | s[1] | s[2] | s[3];
    return backtrack::bit_indices(corners | corners << 32 | corners << 64 | corners << 96);
  }
  static bool feasible(const state& s, int move) {
    const int to = move % 32 + steps.begin()[move / 32];
    if (to < 0 || to >= 25) return false;
    std::uint32_t taken = 0;
    for (std::size_t i = 0; i < 4; ++i) taken |= s[i] * shapes[i];
    const std::uint32_t shape = shapes[shape_at(s, move % 32)];
    return (shape << to & ~(board & ~(taken ^ shape << move % 32))) == 0;
  }
  static void apply(state& s, int move) {
    s[shape_at(s, move % 32)] ^= 1U << move % 32 | 1U << (move % 32 + steps.begin()[move / 32]);
  }
  static bool is_solution(const state& s) { return s[3] == 1U << 16; }
  static state key(const state& s) { return s; }

  static std::size_t shape_at(const state& s, int cell) {
    return (s[1] >> cell & 1) + 2 * (s[2] >> cell & 1) + 3 * (s[3] >> cell & 1);
  }
};

/// A level of 8 × 8 cells. A state is the keeper's cell and a mask of the boxes.
struct sokoban {
  using state = std::pair<int, std::uint64_t>;

  static constexpr std::string_view level =
      "########"
      "#.  #  #"
      "# $    #"
      "#  $#$ #"
      "## @   #"
      "#  $ # #"
      "#.  . .#"
      "########";
  static constexpr std::uint64_t cells_with(char sign) {
    std::uint64_t all = 0;
    for (std::size_t cell = 0; cell < 64; ++cell) all |= std::uint64_t{level[cell] == sign} << cell;
    return all;
  }

  static state root() { return {static_cast<int>(level.find('@')), cells_with('$')}; }
  static std::array<int, 4> candidates(const state& /*s*/) { return {1, 8, -1, -8}; }
  bool feasible(const state& s, int step) const {
    const int to = s.first + step;
    return (walls >> to & 1) == 0 &&
           ((s.second >> to & 1) == 0 || ((walls | s.second) >> (to + step) & 1) == 0);
  }
  static void apply(state& s, int step) {
    s.first += step;
    if ((s.second >> s.first & 1) != 0)
      s.second ^= std::uint64_t{1} << s.first | std::uint64_t{1} << (s.first + step);
  }
  bool is_solution(const state& s) const { return s.second == goals; }
  static state key(const state& s) { return s; }

  std::uint64_t walls = cells_with('#');
  std::uint64_t goals = cells_with('.');
};

/// Among 60,000 random words of six letters from a to j. A move is a place and a letter.
struct word_ladder {
  word_ladder() {
    std::mt19937 random{1};
    while (words.size() < 60'000) {
      std::string word(6, ' ');
      for (char& letter : word) letter = static_cast<char>('a' + random() % 10);
      words.insert(word);
      if (words.size() <= 2) (words.size() == 1 ? start : goal) = word;
    }
  }

  std::string root() const { return start; }
  static auto candidates(const std::string& /*word*/) { return backtrack::integers(0, 60); }
  bool feasible(std::string word, int move) const {
    apply(word, move);
    return words.contains(word);
  }
  static void apply(std::string& word, int move) {
    word.begin()[move / 10] = static_cast<char>('a' + move % 10);
  }
  bool is_solution(const std::string& word) const { return word == goal; }
  static std::string key(const std::string& word) { return word; }

  std::unordered_set<std::string> words;
  std::string start;
  std::string goal;
};

/// From corner to corner of 300 × 300 cells, of which a quarter are walls.
struct maze {
  static constexpr int row = 302;  ///< with a wall at each end

  maze() {
    std::mt19937 random{2};
    for (int cell = row; cell < 301 * row; ++cell)
      is_free.begin()[cell] = cell % row % 301 != 0 && random() % 4 != 0 ? 1 : 0;
    for (int i = 0; i < 10; ++i)
      is_free.begin()[root() + i] = is_free.begin()[301 * row - 2 - i] = 1;
  }

  static int root() { return row + 1; }
  static std::array<int, 4> candidates(int /*cell*/) { return {1, row, -1, -row}; }
  bool feasible(int cell, int step) const { return is_free.begin()[cell + step] != 0; }
  static void apply(int& cell, int step) { cell += step; }
  static bool is_solution(int cell) { return cell == 301 * row - 2; }
  static int key(int cell) { return cell; }

  std::vector<std::uint8_t> is_free = std::vector<std::uint8_t>(std::size_t{row} * row);
};

/// A cube of 2 × 2 × 2, with one corner held still. A state says which corner is at each place, and
/// how it is twisted. A move turns one of three faces by one, two or three quarters.
struct pocket_cube {
  using state = std::array<std::uint8_t, 8>;  ///< the corner, and 8 for each twist

  /// The places that a quarter turn takes round, and the twist of the corner that arrives at each.
  static constexpr std::array<std::array<std::size_t, 4>, 3> rings{
      {{0, 1, 2, 3}, {0, 3, 7, 4}, {0, 4, 5, 1}}};
  static constexpr std::array<std::array<int, 4>, 3> twists{
      {{0, 0, 0, 0}, {2, 1, 2, 1}, {1, 2, 1, 2}}};

  static state reversible_goal() { return {0, 1, 2, 3, 4, 5, 6, 7}; }

  /// No shorter way leads back.
  static state root() {
    state s = reversible_goal();
    for (const int move : {3, 0, 7, 5, 1, 6, 4, 8, 0}) apply(s, move);
    return s;
  }
  static auto candidates(const state& /*s*/) { return backtrack::integers(0, 9); }
  static bool feasible(const state& /*s*/, int /*move*/) { return true; }
  static void apply(state& s, int move) {
    const auto face = static_cast<std::size_t>(move / 3);
    for (int turn = 0; turn <= move % 3; ++turn) {
      const state before = s;
      for (std::size_t i = 0; i < 4; ++i) {
        const int corner = before[rings[face][(i + 3) % 4]] + 8 * twists[face][i];
        s[rings[face][i]] = static_cast<std::uint8_t>(corner % 24);
      }
    }
  }
  static bool is_solution(const state& s) { return key(s) == key(reversible_goal()); }
  static std::uint64_t key(const state& s) { return std::bit_cast<std::uint64_t>(s); }
};

}  // namespace models
