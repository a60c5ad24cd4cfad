// Any range that a range-based for accepts, and the promises about it.
#include <range/v3/range/conversion.hpp>
#include <range/v3/view/take.hpp>
#include <range/v3/view/transform.hpp>
#include <ranges>
#include <span>

#include "support/helpers.hpp"

namespace testing {
BOOST_AUTO_TEST_SUITE(candidates)

BOOST_AUTO_TEST_CASE(bits_yield_lowest_first) {
  const auto all = [](auto range) { return std::vector(range.begin(), range.end()); };
  BOOST_CHECK((all(backtrack::bits(0b1010U)) == std::vector{2U, 8U}));
  BOOST_CHECK((all(backtrack::bits(std::uint8_t{0x81})) == std::vector<std::uint8_t>{1, 128}));
  BOOST_CHECK(all(backtrack::bit_indices(0ULL)).empty());
  const auto wide = backtrack::detail::uint128{0x8000'0000'0000'0001} << 64 | 4;
  BOOST_CHECK((all(backtrack::bit_indices(wide)) == std::vector{2, 64, 127}));
  BOOST_TEST(backtrack::bits(wide).size() == 3U);
  static_assert(std::ranges::forward_range<backtrack::bits<unsigned>>);
}

/// Words of three letters.
template <std::invocable<const std::string&> Candidates>
std::vector<std::string> words(Candidates letters) {
  return list(backtrack::make_problem(
                  std::string{}, letters, [](const std::string&, auto) { return true; },
                  [](auto&& word, auto letter) { word += static_cast<char>(letter); },
                  [](const std::string& word) { return word.size() == 3; }))
      .value;
}

/// Has no iterator traits, can't be copied or moved, and its iterator points into it.
struct bare_range {
  struct stop {};
  struct cursor {
    bare_range* owner;
    char operator*() const { return owner->letter; }
    void operator++() const { ++owner->letter; }
    bool operator!=(stop /*end*/) const { return owner->letter != 'c'; }
  };

  bare_range() = default;
  bare_range(const bare_range&) = delete;
  friend cursor begin(bare_range& range) { return {&range}; }
  friend stop end(bare_range& /*range*/) { return {}; }

  char letter = 'a';
};

BOOST_AUTO_TEST_CASE(ranges_of_every_kind) {
  const std::vector<std::string> expected{"aaa", "aab", "aba", "abb", "baa", "bab", "bba", "bbb"};
  static const char array[] = {'a', 'b'};  // NOLINT(*-avoid-c-arrays)
  BOOST_CHECK(words([](const auto&) -> const auto& { return array; }) == expected);
  BOOST_CHECK(words([](const auto&) { return std::list{'a', 'b'}; }) == expected);
  BOOST_CHECK(words([](const auto&) { return std::views::iota('a', 'c'); }) == expected);
  BOOST_CHECK(words([](const auto&) { return bare_range{}; }) == expected);
}

/// Its candidates are the state's own vector, which `apply` reorders, and moves come by reference.
template <bool Undo>
struct permutations {
  struct state {
    std::vector<int> unused{1, 2, 3, 4, 5, 6, 7, 8};
    std::vector<int> chosen;
  };

  static state root() { return {}; }
  static const std::vector<int>& candidates(const state& s) { return s.unused; }
  static bool feasible(const state& /*s*/, const int& /*move*/) { return true; }
  static void apply(state& s, const int& move) {
    s.unused.erase(std::ranges::find(s.unused, move));
    s.chosen.push_back(move);
  }
  static void undo(state& s, const int& move)
    requires Undo
  {
    s.unused.insert(std::ranges::lower_bound(s.unused, move), move);
    s.chosen.pop_back();
  }
  static bool is_solution(const state& s) { return s.unused.empty(); }
};

using with_and_without_undo = boost::mp11::mp_list<permutations<true>, permutations<false>>;

BOOST_AUTO_TEST_CASE_TEMPLATE(ranges_may_point_into_the_state, P, with_and_without_undo) {
  std::vector<int> expected = P::root().unused;
  const auto matches = [&](const typename P::state& s) {
    const bool same = s.chosen == expected;
    std::ranges::next_permutation(expected);
    return same;
  };
  const auto ended = backtrack::for_each(P{}, matches, {.threads = 8});
  BOOST_CHECK(ended.complete() && ended.value == 40'320);
}

BOOST_AUTO_TEST_CASE_TEMPLATE(the_view_gives_the_solutions_in_order, P, tree_forms) {
  const P p{{4, 7}};
  std::vector<backtrack::state_t<P>> found;
  for (const auto& s : backtrack::solutions(p)) found.push_back(s);
  BOOST_CHECK(found == recursion{p}.solutions);
}

BOOST_AUTO_TEST_CASE(the_view_searches_only_when_asked) {
  int nodes = 0;
  const auto view = backtrack::solutions(
      watched_tree{{2, 3}, [&](call which) { nodes += which == call::is_solution ? 1 : 0; }});
  static_assert(std::ranges::view<std::remove_const_t<decltype(view)>>);
  BOOST_TEST(nodes == 0);
  for (const auto& s : view | std::views::take(2)) BOOST_TEST(s.number < 2U);
  BOOST_TEST(nodes == 5);  // the root, two inner nodes and two leaves
  auto copy = view;        // shares the search, and drops it half way
  const auto numbers = copy | ranges::views::transform(&full_tree::state::number) |
                       ranges::views::take(2) | ranges::to<std::vector>;
  BOOST_CHECK((numbers == std::vector<std::uint64_t>{2, 3}));
  BOOST_TEST(nodes == 8);
  BOOST_TEST(view.begin()->number == 4U);
}

BOOST_AUTO_TEST_CASE(integers_of_any_two_types) {
  using backtrack::integers;
  const auto listed = [](auto numbers) {
    return std::vector<long>(numbers.begin(), numbers.end());
  };
  BOOST_CHECK(listed(integers(-2, std::size_t{2})) == (std::vector<long>{-2, -1, 0, 1}));
  BOOST_CHECK(listed(integers(std::uint8_t{253}, 255)) == (std::vector<long>{253, 254}));
  BOOST_CHECK(integers(5, 3).empty() && integers(5, 5).empty() && integers(5U, -1).empty());
  BOOST_CHECK_THROW(integers(std::uint8_t{0}, 256), std::out_of_range);
  BOOST_CHECK_THROW(integers(0, std::size_t{1} << 31), std::out_of_range);
  static_assert(std::same_as<decltype(*integers(0, std::size_t{1}).begin()), int>);
  static_assert(ranges::view_<decltype(integers(0, 1))>);

  // The subsets of five things, where a move adds a later one. After the last, the start is past
  // the end.
  const auto p = backtrack::make_problem(
      -1L, [](long last) { return integers(last + 1, last == 4 ? 0 : 5); },
      [](long, long) { return true; }, [](long& last, long next) { last = next; },
      [](long last) { return last == 4; });
  BOOST_TEST(backtrack::count(p).value == 16);
}

BOOST_AUTO_TEST_SUITE_END()
}  // namespace testing
