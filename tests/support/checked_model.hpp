// A constraint model whose answers are checked against plain enumeration.
#pragma once

#include <algorithm>
#include <backtrack/backtrack.hpp>
#include <boost/test/unit_test.hpp>
#include <cstdint>
#include <numeric>
#include <optional>
#include <random>
#include <set>
#include <vector>
#include "support/components.hpp"

#include "support/random_formulas.hpp"

namespace testing {

/// A model, and beside it the list of the assignments that it should have.
class checked_model {
 public:
  /// A variable from `least` to `most` that may take only `values`.
  void add_variable(int least, int most, const numbers& values) {
    const cp::variable& x = variables.emplace_back(model.variable(least, most));
    if (std::ssize(values) <= std::int64_t{most} - least) {
      cp::condition listed = false;
      for (const std::int64_t value : values) listed = listed || x == value;
      model.require(listed);
    }
    extend(values);
  }

  void add_variable_among(const numbers& values) {
    variables.push_back(model.variable_among(values));
    extend(values);
  }

  /// It takes a few of the multiples of `step`, on both sides of zero.
  void add_spread_variable(std::mt19937& random, std::int64_t step) {
    numbers values;
    for (int i = -2; i <= 2; ++i) {
      if (random() % 4 != 0 || i == 0) values.push_back(i * step);
    }
    add_variable_among(values);
  }

  /// They come after all the other variables.
  void add_helper(int least, int most) {
    variables.push_back(model.helper(least, most));
    numbers values(static_cast<std::size_t>(most - least + 1));
    std::iota(values.begin(), values.end(), least);
    extend(values);
    ++helpers_;
  }

  /// Most are small. Others have several words of bits, or are wide.
  void add_random_variable(std::mt19937& random) {
    const int least = static_cast<int>(random() % 6) - 4;
    numbers values(1 + random() % 6);
    std::iota(values.begin(), values.end(), least);
    const int margin = random() % 5 != 0 ? 0 : random() % 2 == 0 ? 70 : 600;
    if (margin != 0) values.push_back(least + margin);
    add_variable(least - margin, static_cast<int>(values.back()), values);
  }

  void require(const known_condition& wanted) {
    model.require(wanted.written);
    std::erase_if(expected_, [&](const numbers& at) { return !wanted.holds(at); });
  }

  /// Returns whether there is a solution.
  bool check_solutions() const {
    std::vector<numbers> found;
    for (const cp::assignment& each : backtrack::solutions(model)) found.push_back(values_in(each));
    std::ranges::sort(found);
    BOOST_REQUIRE(std::ranges::includes(expected_, found));
    std::set<numbers> different;
    for (const numbers& at : expected_) different.emplace(at.begin(), at.end() - helpers_);
    BOOST_REQUIRE(found.size() == different.size());
    for (const numbers& at : found)
      BOOST_REQUIRE(different.erase({at.begin(), at.end() - helpers_}) == 1);
    BOOST_REQUIRE(backtrack::count(model).value == found.size());
    check_components(found);
    const counted_alone layered{model, {.uses_layers = true}};
    BOOST_REQUIRE(layered.has_finished && layered.search->solutions() == found.size());
    counts_by_layers() += layered.search->paths().has_counted_by_layers ? 1U : 0U;
    const auto any = backtrack::first(model, backtrack::restarts{});
    BOOST_REQUIRE(any.complete() && any.value.has_value() != expected_.empty());
    BOOST_REQUIRE(!any.value || std::ranges::binary_search(expected_, values_in(*any.value)));
    const auto few = backtrack::count(model, {.solution_limit = 3});
    BOOST_REQUIRE(few.value == std::min<std::size_t>(found.size(), 3));
    return !expected_.empty();
  }

  void check_optima(const known_expression& cost) {
    model.objective(cost.written);
    std::set<std::int64_t> costs;
    for (const numbers& at : expected_) {
      if (cost.value(at)) costs.insert(*cost.value(at));
    }
    const auto check = [&](const std::optional<cp::assignment>& best, bool lowest) {
      BOOST_REQUIRE(best.has_value() != costs.empty());
      if (!best) return;
      BOOST_REQUIRE(cp::model::cost(*best) == (lowest ? *costs.begin() : *costs.rbegin()));
      BOOST_REQUIRE((*best)[cost.written] == cp::model::cost(*best));
      BOOST_REQUIRE(cost.value(values_in(*best)) == cp::model::cost(*best));
    };
    check(backtrack::minimize(model, {.engine = backtrack::engine::scalar}).value, true);
    const auto least = backtrack::minimize(model);
    check(least.value, true);
    if (least.value && helpers_ == 0)
      BOOST_REQUIRE(values_in(backtrack::replay(model, least.path)) == values_in(*least.value));
    check(backtrack::maximize(model).value, false);
    check(backtrack::minimize(model, backtrack::restarts{}).value, true);
    check(backtrack::maximize(model, backtrack::restarts{}).value, false);
  }

  cp::model model;
  std::vector<cp::variable> variables;

 private:
  /// Also with all propagation truncated, unless wide ranges then take too long.
  void check_components(const std::vector<numbers>& solutions) const {
    cp::detail::marginal_counts marginals(variables.size());
    for (const numbers& at : solutions) {
      for (std::size_t i = 0; i + static_cast<std::size_t>(helpers_) < at.size(); ++i)
        ++marginals[i][at[i]];
    }
    for (const bool truncates : {false, true}) {
      cp::detail::count_request request{.samples = 3};
      if (truncates) request.most_work = 0;
      const std::uint64_t most_nodes = truncates ? 20'000 : 10'000'000;
      const counted_alone drawn{model, request, most_nodes};
      if (truncates && drawn.nodes == most_nodes) continue;
      BOOST_REQUIRE(drawn.has_finished && drawn.search->solutions() == solutions.size());
      BOOST_REQUIRE(drawn.search->samples.size() == (solutions.empty() ? 0 : 3));
      for (const auto& each : drawn.search->samples)
        BOOST_REQUIRE(std::ranges::binary_search(expected_, each->values));
      request.needs_marginals = true;
      const counted_alone weighed{model, request, most_nodes};
      if (truncates && weighed.nodes == most_nodes) continue;
      BOOST_REQUIRE(weighed.search->marginals == marginals);
      paths_of_counting().hits += weighed.search->paths().hits;
      paths_of_counting().splits += weighed.search->paths().splits;
      paths_of_counting().truncations += weighed.search->paths().truncations;
    }
  }

  void extend(const numbers& values) {
    std::vector<numbers> longer;
    for (const numbers& start : expected_) {
      for (const std::int64_t value : values) longer.emplace_back(start).push_back(value);
    }
    expected_ = std::move(longer);
  }

  numbers values_in(const cp::assignment& solution) const {
    numbers values;
    for (const cp::variable& x : variables) values.push_back(solution[x]);
    return values;
  }

  std::vector<numbers> expected_{{}};
  std::ptrdiff_t helpers_ = 0;
};

}  // namespace testing
