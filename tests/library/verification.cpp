// verify catches each kind of broken promise, and nothing else.
#include "support/helpers.hpp"

namespace testing {
BOOST_AUTO_TEST_SUITE(verification)

/// Expects a finding that starts with `words`, on a short path that `replay` takes.
template <backtrack::problem P>
void expect(const P& p, const std::string& words) {
  const std::vector<backtrack::finding> findings = backtrack::verify(p);
  BOOST_TEST_REQUIRE(findings.size() == 1U, words);
  BOOST_TEST(findings[0].message.starts_with(words), findings[0].message);
  BOOST_TEST(findings[0].path.size() <= 40U);
  BOOST_CHECK_NO_THROW(backtrack::replay(p, findings[0].path));
}

enum class fault { none, order, hidden_field, feasible, apply, key, bound, bound_from };

/// Puts numbers in a row. Its state has no `==`, and its tree is far too large to search.
struct faulty {
  fault wrong;
  mutable int calls = 0;

  struct state {
    std::vector<int> unused{1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14};
    int placed = 0;
    int total = 0;
  };

  static state root() { return {}; }
  static std::vector<int> candidates(const state& s) { return s.unused; }
  bool feasible(const state& s, int move) const {
    return (wrong != fault::feasible || ++calls % 1001 != 0) && (move + s.placed) % 5 != 0;
  }
  void apply(state& s, int move) const {
    std::erase(s.unused, move);
    s.total += move * (++s.placed % 16) + (wrong == fault::apply && ++calls == 500 ? 1 : 0);
  }
  void undo(state& s, int move) const {
    s.unused.insert(
        wrong == fault::order ? s.unused.end() : std::ranges::lower_bound(s.unused, move), move);
    if (wrong != fault::hidden_field) s.total -= move * (s.placed % 16);
    --s.placed;
  }
  static bool is_solution(const state& s) { return s.unused.empty(); }

  std::vector<int> key(const state& s) const {
    return wrong == fault::key ? std::vector{s.placed} : s.unused;
  }
  static int cost(const state& s) { return s.total; }
  int lower_bound(const state& s) const {
    return wrong == fault::hidden_field ? 0 : s.total + (wrong == fault::bound ? 20 : 0);
  }
  int lower_bound_from(const state& s, int move) const {
    return wrong == fault::hidden_field ? 0
                                        : s.total + move * (wrong == fault::bound_from ? 30 : 1);
  }
};

BOOST_AUTO_TEST_CASE(sound_problems_are_clean) {
  BOOST_CHECK(backtrack::verify(faulty{fault::none}).empty());
  BOOST_CHECK(backtrack::verify(undone_tree{{1, 7}}).empty());
  BOOST_CHECK(backtrack::verify(keyed_tree<true>{{{1, 9, 0x3f}}}).empty());
  BOOST_CHECK(backtrack::verify(full_tree{1, 1500}).empty());
}

BOOST_AUTO_TEST_CASE(each_fault_is_named) {
  expect(faulty{fault::order}, "undo does not restore");
  expect(faulty{fault::hidden_field}, "undo does not restore");
  expect(faulty{fault::feasible}, "feasible gives different results");
  expect(faulty{fault::key}, "key is the same here");
  expect(faulty{fault::bound}, "lower_bound cuts off");
  expect(faulty{fault::bound_from}, "lower_bound_from cuts off");
  expect(full_tree{2, -1}, "the tree seems to have no bottom");
  BOOST_CHECK(!backtrack::verify(faulty{fault::apply}).empty());
}

/// Two jugs, of 5 and 9 litres, which are filled, emptied and poured until one holds 7.
struct jugs {
  struct state {
    int small, large;
    std::vector<int> history;
  };

  static state root() { return {}; }
  static std::array<int, 6> candidates(const state& /*s*/) { return {0, 1, 2, 3, 4, 5}; }
  static bool feasible(const state& /*s*/, int /*move*/) { return true; }
  static void apply(state& s, int move) {
    if (move < 2) s.small = 5 * move;
    if (move == 2 || move == 3) s.large = 9 * (move - 2);
    const int poured = move == 4   ? std::min(s.small, 9 - s.large)
                       : move == 5 ? -std::min(s.large, 5 - s.small)
                                   : 0;
    s.small -= poured;
    s.large += poured;
    if (s.history.size() < 12) s.history.push_back(move);
  }
  static bool is_solution(const state& s) { return s.large == 7; }
};

struct keyed_jugs : jugs {
  int forgets;  ///< it takes this much in the small jug for none
  std::pair<int, int> key(const state& s) const {
    return {s.small == forgets ? 0 : s.small, s.large};
  }
};

struct estimated_jugs : jugs {
  static int fewest_moves(const state& s) { return is_solution(s) ? 0 : 1; }
};

struct dominated_jugs : jugs {
  static int cost(const state& /*s*/) { return 0; }
  static std::pair<int, int> dominance_key(const state& s) { return {s.small, s.large}; }
  static bool dominates(const state& /*a*/, const state& /*b*/) { return true; }
};

BOOST_AUTO_TEST_CASE(cycles_are_a_fault_only_if_no_member_can_end_them) {
  expect(jugs{}, "the tree seems to have no bottom");
  BOOST_CHECK(backtrack::verify(keyed_jugs{{}, 0}).empty());
  BOOST_CHECK(backtrack::verify(estimated_jugs{}).empty());
  BOOST_CHECK(backtrack::verify(dominated_jugs{}).empty());
}

BOOST_AUTO_TEST_CASE(a_wrong_key_is_found_among_cycles) {
  for (const int forgets : {2, 3, 4}) expect(keyed_jugs{{}, forgets}, "key is the same here");
}

/// Permutations whose board is outside the state, as if it were a global.
struct shared_board {
  enum { by_item, by_depth, as_total } kept;
  mutable std::array<int, 6> board{};

  static int root() { return 0; }
  static auto candidates(int length) { return backtrack::integers(0, length < 6 ? 6 : 0); }
  bool feasible(int length, int item) const {
    if (kept == by_depth) return std::count(board.begin(), board.begin() + length, item) == 0;
    return kept == as_total || board.begin()[item] == 0;
  }
  void apply(int& length, int item) const {
    if (kept == by_item) board.begin()[item] ^= 1;
    if (kept == by_depth) board.begin()[length] = item;
    if (kept == as_total) board[0] += item;
    ++length;
  }
  bool is_solution(int length) const {
    return length == 6 && (kept != as_total || board[0] % 7 == 0);
  }
};

struct undone_shared_board : shared_board {
  void undo(int& length, int item) const {
    --length;
    board.begin()[item] ^= 1;
  }
};

BOOST_AUTO_TEST_CASE(apply_must_change_only_its_state) {
  const std::string complaint = " gives different results for the same arguments after a move";
  expect(shared_board{shared_board::by_item}, "feasible" + complaint);
  expect(shared_board{shared_board::by_depth}, "feasible" + complaint);
  expect(shared_board{shared_board::as_total}, "is_solution" + complaint);
  expect(undone_shared_board{{shared_board::by_item}}, "feasible" + complaint);
}

struct forgetful_after_a_dead_end : undone_tree {
  static void undo(state& s, std::uint32_t /*move*/) {
    if (shape::survives(s.ids.back())) s.ids.pop_back();
  }
};

BOOST_AUTO_TEST_CASE(undo_must_also_follow_a_failed_apply) {
  expect(forgetful_after_a_dead_end{{{1, 7}}}, "undo does not restore");
}

BOOST_AUTO_TEST_SUITE_END()
}  // namespace testing
