// The lanes assume nothing of a model beyond the reference: not of its state, its address, the way
// that it takes its arguments, or its arithmetic.
#include <bitset>
#include <optional>
#include <variant>

#include "support/helpers.hpp"

namespace testing {
BOOST_AUTO_TEST_SUITE(odd_states)

namespace detail = backtrack::detail;

/// Counts in halves, and is made from any whole number.
struct halves {
  int count = 0;
  halves() = default;
  template <std::convertible_to<int> Whole>
  halves(Whole whole)
      : count{2 * static_cast<int>(whole)} {}  // NOLINT(google-explicit-constructor)
  explicit operator unsigned() const { return static_cast<unsigned>(count / 2); }
  bool operator==(const halves&) const = default;
};
struct made_from_anything {
  int value = 5;
  template <class T>
  made_from_anything(const T& /*ignored*/) {}  // NOLINT(google-explicit-constructor)
  bool operator==(const made_from_anything&) const = default;
};
struct without_default {
  explicit without_default(int given) : value{given} {}
  int value;
  void operator&() const = delete;
  bool operator==(const without_default&) const = default;
};
enum class colour : std::uint8_t { red, green };

template <std::regular Field>
struct around {
  Field first;
  std::uint32_t middle;
  Field last;
  bool operator==(const around&) const = default;
};
template <std::copyable Field>
struct with_default_member {
  std::uint64_t a = 1;
  std::uint8_t b = 2;
  Field last{7};
  bool operator==(const with_default_member&) const = default;
};
struct with_default_array {
  int a = 1, b = 2;
  without_default last[2]{without_default{3}, without_default{4}};
  bool operator==(const with_default_array&) const = default;
};
struct mixed_fields {
  std::int8_t small = 0;
  std::uint64_t large = 0;
  bool flag = false;
  bool operator==(const mixed_fields&) const = default;
};
struct bit_fields {
  int low : 5;
  unsigned high : 20;
  bool operator==(const bit_fields&) const = default;
};
struct with_array {
  std::uint16_t cells[3];
  std::uint8_t last;
  bool operator==(const with_array&) const = default;
};
struct with_base : halves {
  int a, b;
  bool operator==(const with_base&) const = default;
};

template <detail::plain_bytes State>
bool comes_back_whole(const State& state) {
  detail::columns<State, detail::state_word<State>, 4> stored{};
  stored.set(2, state);
  return stored.get(2) == state;
}

BOOST_AUTO_TEST_CASE(states_of_any_layout_come_back_whole) {
  static_assert(detail::struct_of_integers<mixed_fields> && detail::struct_of_integers<bit_fields>);
  halves three;
  three.count = 3;
  BOOST_TEST(comes_back_whole(mixed_fields{-3, 0x8000'0000'0000'0001, true}));
  BOOST_TEST(comes_back_whole(bit_fields{-7, 0xfffff}));
  BOOST_TEST(comes_back_whole(with_array{{1, 2, 3}, 4}));
  BOOST_TEST(comes_back_whole(with_base{three, 1, 2}));
  BOOST_TEST(comes_back_whole(without_default{1}));
  BOOST_TEST(comes_back_whole(std::array<std::uint8_t, 5>{1, 2, 3, 4, 5}));
  BOOST_TEST(comes_back_whole(-5));
  BOOST_TEST(comes_back_whole(around<halves>{three, 1, three}));
  BOOST_TEST(comes_back_whole(around<float>{0.5F, 1, -1.5F}));
  BOOST_TEST(comes_back_whole(around<colour>{colour::green, 1, colour::red}));
  BOOST_TEST(comes_back_whole(around<std::optional<std::uint8_t>>{{}, 1, 0}));
  BOOST_TEST(comes_back_whole(around<std::variant<int, bool>>{1, 1, true}));
  BOOST_TEST(comes_back_whole(around<std::bitset<40>>{1ULL << 39, 1, 2}));
  BOOST_TEST(comes_back_whole(around<seconds>{seconds{0.5}, 1, {}}));
  BOOST_TEST(comes_back_whole(with_default_member<without_default>{3, 4, without_default{5}}));
  BOOST_TEST(comes_back_whole(with_default_member<made_from_anything>{}));
  BOOST_TEST(comes_back_whole(with_default_member<std::optional<std::uint8_t>>{3, 4, {}}));
  BOOST_TEST(comes_back_whole(with_default_array{5, 6, {without_default{7}, without_default{8}}}));
}

/// Counts on each instruction set. Returns whether the lanes ran on them all.
template <backtrack::problem P>
bool check_count(overridden<P>& p) {
  const std::size_t expected = recursion{p}.solutions.size();
  BOOST_TEST(expected > 0U);
  bool ran = true;
  using enum detail::instruction_set;
  for (const auto set : {portable, avx2, avx512, avx512_vbmi2}) {
    detail::overrides choice{.widest = set};
    p.chosen = &choice;
    BOOST_TEST(backtrack::count(p, {.engine = engine::simd}).value == expected);
    ran = ran && choice.nodes_in_lanes > 0;
  }
  p.chosen = nullptr;
  return ran;
}

/// Subsets of a table, with a pointer into it. Its functions accept only lvalues.
struct pointing_subsets {
  std::array<int, 12> items{3, 1, 4, 1, 5, 9, 2, 6, 5, 3, 5, 8};

  struct state {
    const int* next;
    int depth, total;
  };

  state root() const { return {items.data(), 0, 0}; }
  static auto candidates(auto& s) { return backtrack::bits(s.depth < 12 ? 3U : 0U); }
  static bool feasible(auto& s, auto& move) { return move == 1 || s.total < 20; }
  static void apply(state& s, unsigned move) {
    s = {s.next + 1, s.depth + 1, s.total + (move == 2 ? *s.next : 0)};
  }
  bool is_solution(auto& s) const { return s.next == items.data() + 12 && s.total == 20; }
};

BOOST_AUTO_TEST_CASE(a_state_may_point_into_the_problem) {
  overridden<pointing_subsets> p{};
  BOOST_TEST(check_count(p));
}

/// Its state is whole numbers, and its one test depends on whether 0.1 * 10 is rounded.
struct tenths {
  double tenth = 0.1;

  struct state {
    int depth, total;
  };

  static state root() { return {}; }
  static auto candidates(const state& s) { return backtrack::bit_indices(s.depth < 8 ? 15U : 0U); }
  static bool feasible(const state& /*s*/, int /*move*/) { return true; }
  static void apply(state& s, int move) { s = {s.depth + 1, s.total + move}; }
  bool is_solution(const state& s) const { return s.depth == 8 && s.total * tenth - 1 <= 0; }
};

BOOST_AUTO_TEST_CASE(the_lanes_round_as_the_walker_does) {
  overridden<tenths> p{};
  [[maybe_unused]] const bool ran = check_count(p);
#ifdef BACKTRACK_WALKER_NEVER_FUSES
  BOOST_TEST(ran);
#endif
}

BOOST_AUTO_TEST_SUITE_END()
}  // namespace testing
