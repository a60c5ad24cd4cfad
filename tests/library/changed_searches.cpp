// A checkpoint knows its search: its data, its code and its tree.
#include <backtrack/constraints.hpp>
#include <backtrack/detail/checkpoint/file_format.hpp>
#include <fstream>
#include <sstream>

#include "support/helpers.hpp"

namespace testing {
BOOST_AUTO_TEST_SUITE(changed_searches)

namespace cp = backtrack::cp;
using backtrack::checkpoint_error;

/// One of its leaves is no solution.
struct tree_with_a_gap : full_tree {
  std::uint64_t gap;
  bool feasible(const state& s, int move) const {
    return s.depth + 1 < height ||
           s.number * static_cast<unsigned>(width) + static_cast<unsigned>(move) != gap;
  }
};

struct identified_tree : full_tree {
  std::uint64_t data;
  std::uint64_t checkpoint_identity() const { return data; }
};

/// Five different digits, of which the last two don't make `banned`, if that is not negative.
cp::model without(std::int64_t banned) {
  cp::model m;
  const auto x = m.variables(5, 0, 4);
  m.require(cp::all_different(x));
  const auto allows = [banned](std::int64_t a, std::int64_t b) { return 5 * a + b != banned; };
  if (banned >= 0) m.require(cp::holds(allows, x[3], x[4]));
  return m;
}

/// Makes the file look as if another program had saved it.
void change_build(const std::filesystem::path& file) {
  auto stored = backtrack::detail::parse_checkpoint(
      (std::ostringstream{} << std::ifstream{file}.rdbuf()).str());
  stored.header.build ^= 1;
  std::ofstream{file} << format_checkpoint(stored.header, stored.state);
}

BOOST_FIXTURE_TEST_CASE(the_data_needs_a_label_or_an_identity, scratch_folder) {
  const options unlabelled{.checkpoint = {*this / "saved"}};
  BOOST_CHECK_THROW(backtrack::count(full_tree{2, 3}, unlabelled), std::invalid_argument);
  BOOST_CHECK_THROW(backtrack::count(without(1), unlabelled), std::invalid_argument);
  BOOST_CHECK_THROW(backtrack::sum(
                        without(-1), [](const auto&) { return 2; }, unlabelled),
                    std::invalid_argument);
  BOOST_TEST(!exists(unlabelled.checkpoint.file));
  BOOST_TEST(backtrack::count(identified_tree{{2, 3}, 7}, unlabelled).value == 8);
  BOOST_CHECK_THROW(backtrack::count(identified_tree{{2, 3}, 8}, unlabelled), checkpoint_error);
}

BOOST_FIXTURE_TEST_CASE(another_build_is_refused_unless_allowed, scratch_folder) {
  options settings{.node_limit = 20, .checkpoint = saving()};
  backtrack::count(full_tree{2, 5}, settings);
  change_build(settings.checkpoint.file);
  BOOST_CHECK_EXCEPTION(backtrack::count(full_tree{2, 5}, settings), checkpoint_error,
                        [](const auto& error) {
                          return std::string{error.what()}.find("any_build") != std::string::npos;
                        });
  settings.checkpoint.any_build = true;
  BOOST_TEST(backtrack::count(full_tree{2, 5}, settings).stats.nodes == 40U);
}

BOOST_FIXTURE_TEST_CASE(a_model_needs_its_build_only_for_a_function, scratch_folder) {
  const options plain{.checkpoint = {*this / "plain"}};
  backtrack::count(without(-1), plain);
  change_build(plain.checkpoint.file);
  BOOST_TEST(backtrack::count(without(-1), plain).value == 120);

  backtrack::count(without(1), {.checkpoint = saving()});
  change_build(saving().file);
  BOOST_CHECK_THROW(backtrack::count(without(1), {.checkpoint = saving()}), checkpoint_error);
}

BOOST_FIXTURE_TEST_CASE(the_fingerprint_covers_a_small_tree_whole, scratch_folder) {
  backtrack::count(tree_with_a_gap{{4, 5}, 1024}, {.checkpoint = saving()});
  for (std::uint64_t gap = 0; gap < 1024; gap += 31)
    BOOST_CHECK_THROW(backtrack::count(tree_with_a_gap{{4, 5}, gap}, {.checkpoint = saving()}),
                      checkpoint_error);

  const options model{.checkpoint = saving("model")};
  backtrack::count(without(0), model);
  for (std::int64_t banned = 1; banned < 24; ++banned) {
    if (banned % 6 != 0)
      BOOST_CHECK_THROW(backtrack::count(without(banned), model), checkpoint_error);
  }
}

BOOST_AUTO_TEST_SUITE_END()
}  // namespace testing
