// Counting a model by layers, and the calls that rest on counting: `count_by` and `count_distinct`.
#include <backtrack/constraints.hpp>
#include <map>

#include "models/boards.hpp"
#include "models/counted_models.hpp"
#include "models/grid_models.hpp"
#include "support/checked_model.hpp"
#include "support/helpers.hpp"

namespace testing {

BOOST_AUTO_TEST_SUITE(model_layers)

using backtrack::big_count;
using backtrack::outcome;
using count_table = std::map<std::int64_t, big_count>;

big_count by_layers(const cp::model& m) {
  const counted_alone counted{m, {.uses_layers = true}, 100'000};
  BOOST_TEST(counted.search->paths().has_counted_by_layers);
  return counted.search->solutions();
}

// Groups overlap, and have other constraints across them.
BOOST_AUTO_TEST_CASE(random_covers_against_enumeration) {
  counts_by_layers() = 0;
  for (unsigned seed = 0; seed < models_to_try(120); ++seed) {
    BOOST_TEST_INFO_SCOPE("seed " << seed);
    std::mt19937 random{seed};
    checked_model m;
    for (int i = 0; i < 11; ++i) m.add_variable(0, 1, {0, 1});
    for (int groups = 0; groups < 5; ++groups) {
      const auto about_half = random();
      const auto members = static_cast<unsigned>(about_half & random());
      const auto kind = random() % 6;
      cp::expression sum;
      for (std::size_t i = 0; i < 11; ++i) sum += (members >> i & 1U) * m.variables[i];
      m.require({kind == 0   ? sum <= 1
                 : kind == 1 ? sum != 2
                 : kind == 2 ? 1 == sum
                             : sum == 1,
                 [=](const numbers& at) {
                   std::int64_t total = 0;
                   for (std::size_t i = 0; i < 11; ++i) total += (members >> i & 1U) * at[i];
                   return kind == 0 ? total <= 1 : kind == 1 ? total != 2 : total == 1;
                 }});
    }
    m.require(random_formulas{random, m.variables}.condition(1));
    m.check_solutions();
  }
  BOOST_TEST(counts_by_layers() > 40U);
}

BOOST_AUTO_TEST_CASE(published_counts) {
  BOOST_TEST(by_layers(models::covers(models::tetrominoes(6))) == 178939);
  BOOST_TEST(by_layers(models::covers(models::pentominoes(3))) == 8);
  BOOST_TEST(by_layers(models::domino_tilings(12, 1)) == 53060477521960000);
  BOOST_TEST(by_layers(models::grid_colourings(10)) == big_count{"508279521493590763140"});
  BOOST_TEST(by_layers(models::derangements(13)) == 2290792932U);
  BOOST_TEST(by_layers(models::balanced_matrices(6, 1)) == 297200);
  BOOST_TEST(by_layers(models::constrained_queens{8}.m) == 92);
  const auto plain =
      backtrack::count(models::covers(models::pentominoes(3)), {.node_limit = 50'000});
  BOOST_TEST((plain.complete() && plain.value == 8));
}

// Each further copy of a sum takes two bytes of the state.
BOOST_AUTO_TEST_CASE(long_sums_in_states_of_each_size) {
  std::vector<big_count> ways{1};  // by the total of 30 dice that show 0 to 19
  for (int die = 0; die < 30; ++die) {
    std::vector<big_count> next(ways.size() + 19);
    for (std::size_t i = 0; i < 20 * ways.size(); ++i) next[i / 20 + i % 20] += ways[i / 20];
    ways = std::move(next);
  }
  for (const int copies : {1, 5, 9, 32, 33}) {
    cp::model m;
    const auto dice = m.variables(30, -3, 16);
    for (int i = 0; i < copies; ++i) m.require(-cp::sum(dice) >= -200 - i);
    const counted_alone counted{m, {.uses_layers = true}};
    BOOST_TEST(counted.search->solutions() == std::reduce(ways.begin(), ways.begin() + 291));
    BOOST_TEST(counted.search->paths().has_counted_by_layers == (copies <= 32));
  }
}

BOOST_AUTO_TEST_CASE(layers_give_way_when_memory_is_short) {
  const counted_alone tight{
      models::derangements(15), {.uses_layers = true}, 10'000'000, {.memory_limit = 300'000}};
  BOOST_TEST((tight.search->solutions() > 0 && !tight.search->paths().has_counted_by_layers));
  BOOST_TEST((!tight.has_finished || tight.search->solutions() == 481066515734U));
}

BOOST_AUTO_TEST_CASE(count_by_against_listing) {
  for (unsigned seed = 0; seed < models_to_try(100); ++seed) {
    BOOST_TEST_INFO_SCOPE("seed " << seed);
    std::mt19937 random{seed};
    cp::model m;
    const auto x = m.variables(5, -1, 2);
    random_formulas make{random, x};
    m.require(make.condition(1).written);
    const known_expression group = make.expression(2);
    count_table expected;
    for (const cp::assignment& each : backtrack::solutions(m)) {
      numbers at;
      for (const cp::variable& one : x) at.push_back(each[one]);
      if (const auto value = group.value(at)) ++expected[*value];
    }
    BOOST_TEST(backtrack::count_by(m, group.written).value == expected);

    const cp::variable value = m.variable(-500, 500);
    m.require(value == group.written);
    std::erase_if(expected, [](const auto& each) { return std::abs(each.first) > 500; });
    for (const bool uses_layers : {false, true}) {
      const counted_alone counted{
          m, {.needs_marginals = true, .counted_by = 6, .uses_layers = uses_layers}};
      BOOST_TEST((counted.has_finished && counted.search->marginals.back() == expected));
    }
  }
}

BOOST_AUTO_TEST_CASE(count_by_lists_nothing) {
  const models::kings board{8};
  const auto table = backtrack::count_by(board.m, cp::sum(board.cells), {.node_limit = 50'000});
  BOOST_TEST((table.complete() && table.value.size() == 17U && table.value.at(1) == 64 &&
              table.value.at(16) == 281571));
  const auto wide = backtrack::count_by(board.m, board.cells[0] * (std::int64_t{1} << 50));
  BOOST_TEST((wide.value.size() == 2U && wide.value.rbegin()->first == std::int64_t{1} << 50));
  BOOST_TEST(backtrack::count_by(board.m, 7).value == (count_table{{7, 1355115601}}));
  BOOST_TEST(backtrack::count_by(board.m, board.cells[0] && board.cells[1]).value.size() == 1U);

  const auto cut = backtrack::count_by(board.m, board.cells[63], {.node_limit = 100});
  BOOST_TEST((cut.why == outcome::node_limit && cut.value.at(0) < 100));
  cp::model m = board.m;
  BOOST_CHECK_THROW(backtrack::count_by(m, m.helper(0, 1) + 1), std::invalid_argument);
  BOOST_CHECK_THROW(backtrack::count_by(m, 0, {.solution_limit = 1}), std::invalid_argument);
}

cp::symmetry moving_items(const std::function<std::size_t(std::size_t)>& to) {
  return [to](std::size_t item, std::int64_t value) { return std::pair{to(item), value}; };
}

cp::symmetry changing_values(const std::function<std::int64_t(std::int64_t)>& to) {
  return [to](std::size_t item, std::int64_t value) { return std::pair{item, to(value)}; };
}

BOOST_AUTO_TEST_CASE(distinct_queens_necklaces_graphs_and_partitions) {
  for (int n = 1; const int expected : {1, 0, 0, 1, 2, 1, 6, 12, 46}) {
    const models::constrained_queens board{n++};
    BOOST_TEST(cp::count_distinct(board.m, board.columns, board.symmetries).value == expected);
  }
  const models::kings board{3};
  BOOST_TEST(cp::count_distinct(board.m, board.cells, board.symmetries, {.threads = 2}).value ==
             11);

  cp::model necklaces;
  std::vector<cp::variable> beads;
  while (beads.size() < 30) beads.push_back(necklaces.variable_among({-5, 1'000'000'000}));
  necklaces.require(necklaces.helper(0, 9) > 2);
  const cp::symmetry turn = moving_items([](std::size_t i) { return (i + 1) % 30; });
  BOOST_TEST(cp::count_distinct(necklaces, beads, {turn}).value == 35792568);
  BOOST_TEST(cp::count_distinct(necklaces, beads, {}).value == 1 << 30);

  cp::model graphs;  // on 6 vertices
  const auto joined = graphs.booleans(36);
  for (std::size_t i = 0; i < 36; ++i)
    graphs.require(i % 7 == 0 ? joined[i] == 0 : joined[i] == joined[i % 6 * 6 + i / 6]);
  const auto renaming = [](std::array<std::size_t, 6> to) {
    return moving_items([to](std::size_t i) { return to.at(i / 6) * 6 + to.at(i % 6); });
  };
  BOOST_TEST(cp::count_distinct(graphs, joined,
                                {renaming({1, 2, 3, 4, 5, 0}), renaming({1, 0, 2, 3, 4, 5})})
                 .value == 156);

  cp::model partitions;  // of a set of 5, which is Bell's number
  const auto block = partitions.variables(5, 0, 4);
  BOOST_TEST(cp::count_distinct(partitions, block,
                                {changing_values([](std::int64_t x) { return (x + 1) % 5; }),
                                 changing_values([](std::int64_t x) { return x < 2 ? 1 - x : x; })})
                 .value == 52);
}

BOOST_AUTO_TEST_CASE(count_distinct_refuses_what_is_no_symmetry) {
  cp::model m;
  const auto x = m.variables(9, 0, 2);
  const cp::symmetry turn = moving_items([](std::size_t i) { return (i + 1) % 9; });
  const cp::symmetry swap = moving_items([](std::size_t i) { return i < 2 ? 1 - i : i; });
  const auto is_refused = [&](const cp::list& items, const std::vector<cp::symmetry>& given) {
    BOOST_CHECK_THROW(cp::count_distinct(m, items, given), std::invalid_argument);
  };
  is_refused(x, {turn, swap});  // 362,880 members
  is_refused(x, {moving_items([](std::size_t i) { return i + 1; })});
  is_refused(x, {changing_values([](std::int64_t value) { return value / 2; })});
  is_refused(std::span{x}.first(8), {});
  is_refused({x[0], x[0], x[2], x[3], x[4], x[5], x[6], x[7], x[8]}, {});
  for (const backtrack::options& cut :
       {backtrack::options{.node_limit = 20}, {.memory_limit = 999}}) {
    const auto counted = cp::count_distinct(m, x, {turn}, cut);
    BOOST_TEST((!counted.complete() && counted.value == 0 && counted.stats.nodes <= 20));
  }
  m.require(x[0] < x[1]);
  is_refused(x, {swap});
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace testing
