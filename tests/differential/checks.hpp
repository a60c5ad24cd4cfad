// What the reference promises of an answer, given the recursion's.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <stdexcept>
#include <vector>

#include "form.hpp"

namespace differential {

using backtrack::outcome;

inline void require(bool holds, const char* promise) {
  if (!holds) throw std::logic_error{promise};
}

/// What there is to find, within the depth limit and the shard.
struct expectation {
  std::vector<place> solutions;
  std::vector<backtrack::path> paths;
  std::uint64_t nodes = 0;
  bool cut_off = false;
  std::optional<bool> cut_off_before_first{};  ///< not known for a shard
};

class checker {
 public:
  /// `earlier` are the statistics of the runs that this one has resumed.
  checker(const world& ran, const query& what, const answer& got, backtrack::statistics earlier)
      : ran_{ran}, what_{what}, settings_{what.settings}, got_{got}, earlier_{earlier} {}

  bool finished() const {
    return got_.why == outcome::complete || got_.why == outcome::depth_limit;
  }

  bool has_strategy() const { return what_.asked >= question::beam; }

  void check_limits(std::size_t room_for_a_stack) const {
    const std::uint64_t nodes = got_.stats.nodes - earlier_.nodes;
    require(nodes <= settings_.node_limit.value_or(nodes), "node_limit is never exceeded");
    switch (got_.why) {
      case outcome::node_limit: return require(nodes == settings_.node_limit, "node_limit is met");
      case outcome::solution_limit:
        return require(got_.stats.solutions == most_solutions(),
                       "solution_limit gives exactly that many");
      case outcome::memory_limit:
        return require(settings_.memory_limit.value_or(SIZE_MAX) <
                           (has_strategy() ? 1U << 20 : room_for_a_stack),
                       "it fits");
      case outcome::width_limit:
        return require(what_.asked == question::beam && !what_.widen, "it may widen");
      case outcome::gap: return require(has_strategy() && what_.gap > 0, "there is a gap");
      case outcome::stopped:
        return require(ran_.stop.stop_requested() || got_.states.size() == what_.consumer_takes,
                       "someone has stopped it");
      default: return require(finished(), "there is no time limit");
    }
  }

  /// For the questions that see every solution. `exact_nodes` says that no cache was used.
  void check_all(const expectation& expected, bool exact_nodes) const {
    const std::uint64_t found = got_.stats.solutions;
    require(found <= expected.solutions.size(), "no more solutions than there are");
    require(found <= most_solutions(), "solution_limit holds");
    if (finished()) {
      require(found == expected.solutions.size(), "all solutions are found");
      require((got_.why == outcome::depth_limit) == expected.cut_off,
              "depth_limit if one is left out");
      const std::uint64_t nodes = got_.stats.nodes - ran_.overrides.nodes_in_layers;
      require(exact_nodes ? nodes == expected.nodes : nodes <= expected.nodes,
              "the nodes are the recursion's");
    }
    if (what_.asked == question::sum) {
      backtrack::big_count total;
      for (const place at : expected.solutions) total += weight_of(at);
      require(!finished() || got_.total == total, "the sum is right");
    } else if (what_.asked == question::count_by || what_.asked == question::count_by_depth) {
      require(!finished() || got_.table == table_of(expected), "the table is right");
    } else if (what_.asked != question::reduce) {
      require(got_.total == found, "the count is that of the statistics");
    }
    if (what_.asked == question::for_each || what_.asked == question::reduce) check_list(expected);
  }

  /// For `first` and the optima.
  void check_best(const expectation& expected) const {
    const std::optional<std::size_t> best = best_of(expected);
    if (!got_.states.empty() && what_.asked == question::restarts) {
      require(std::ranges::count(expected.solutions, got_.states[0]) > 0 &&
                  counts(got_.states[0]) && got_.path.empty(),
              "the value is a solution");
    } else if (!got_.states.empty()) {
      const auto at = std::ranges::lower_bound(expected.paths, got_.path) - expected.paths.begin();
      require(at < std::ssize(expected.paths) && expected.paths.begin()[at] == got_.path &&
                  expected.solutions.begin()[at] == got_.states[0] && counts(got_.states[0]),
              "the value is a solution, and the path leads to it");
    }
    check_improvements();
    if (!finished()) return;
    require(got_.states.empty() == !best, "a solution is found if there is one");
    require(!best || !beats(expected.solutions[*best], got_.states[0]), "the cost is the best");
    require(!best || !settings_.ordered || has_strategy() || got_.path == expected.paths[*best],
            "it is the first");
    require(got_.why == outcome::complete || expected.cut_off,
            "depth_limit only if one is left out");
    if (what_.asked == question::first && settings_.ordered && expected.cut_off_before_first) {
      require((got_.why == outcome::depth_limit) == *expected.cut_off_before_first,
              "depth_limit if a node before the first solution is left out");
    }
  }

  /// `expected` may go beyond the depth limit, since the bound covers that too.
  void check_bound(const expectation& expected, bool has_bound) const {
    const auto cost = [&] { return ran_.shape.vertices[got_.states.at(0).vertex].cost; };
    if (got_.why == outcome::complete)
      return require(got_.bound == (got_.states.empty() ? std::nullopt : std::optional{cost()}),
                     "the bound is the cost");
    require(got_.bound || !has_bound, "there is a bound");
    if (!got_.bound) return;
    for (const place at : expected.solutions)
      require(rank(at) >= signed_cost(*got_.bound), "no solution beats the bound");
    const interval root = ran_.shape.vertices[0].below;
    require(!has_bound || signed_cost(*got_.bound) >= (what_.lowest ? root.lowest : -root.highest),
            "it is no weaker than the root's");
    require(got_.why != outcome::gap || std::abs(cost() - *got_.bound) <= what_.gap * cost(),
            "it is within the gap");
  }

  /// Each move weighs 3. Cut short, it has covered the first solutions.
  void check_weighted(const expectation& expected) const {
    const std::uint64_t found = got_.stats.solutions;
    require(finished() ? found == expected.paths.size() : found <= expected.paths.size(),
            "all solutions are found");
    require(!finished() || (got_.why == outcome::depth_limit) == expected.cut_off,
            "depth_limit if one is left out");
    backtrack::big_count total;
    for (std::size_t i = 0; i < found; ++i)
      total += pow(backtrack::big_count{3}, static_cast<unsigned>(expected.paths[i].size()));
    require(got_.total == total, "the weights are right");
  }

  void check_shortest(const expectation& expected) const {
    const auto best = std::ranges::min_element(expected.paths, {}, &backtrack::path::size);
    const bool exists = best != expected.paths.end();
    if (!got_.states.empty()) {
      const auto at = std::ranges::find(expected.paths, got_.path) - expected.paths.begin();
      require(at < std::ssize(expected.paths) && expected.solutions.begin()[at] == got_.states[0] &&
                  got_.path.size() == best->size(),
              "the value is a shortest solution");
    }
    if (!finished()) return;
    require(got_.states.empty() != exists, "a solution is found if there is one");
    require(!exists || !settings_.ordered || got_.path == *best, "it is the first");
    require(got_.why == outcome::complete || (expected.cut_off && !exists),
            "depth_limit only if it matters");
  }

 private:
  /// Those of earlier runs count towards the limit. Only `count` can leave some of them out.
  std::uint64_t most_solutions() const {
    const std::uint64_t limit = settings_.solution_limit.value_or(~std::uint64_t{0});
    return what_.asked == question::count ? limit : std::max(limit, earlier_.solutions);
  }

  std::map<int, backtrack::big_count> table_of(const expectation& expected) const {
    std::map<int, backtrack::big_count> table;
    for (std::size_t i = 0; i < expected.solutions.size(); ++i) {
      if (what_.asked == question::count_by) {
        table[group_of(expected.solutions[i])] += weight_of(expected.solutions[i]);
      } else {
        const auto depth = static_cast<int>(expected.paths[i].size());
        for (int above = 0; above < depth; ++above) table[above];
        ++table[depth];
      }
    }
    return table;
  }

  void check_list(const expectation& expected) const {
    require(got_.states.size() == got_.stats.solutions, "each solution is passed on");
    std::vector<place> seen = got_.states;
    std::vector<place> all = expected.solutions;
    if (what_.asked == question::for_each && settings_.ordered) {
      return require(std::equal(seen.begin(), seen.end(), all.begin()), "the list is in order");
    }
    std::ranges::sort(seen);
    std::ranges::sort(all);
    require(std::ranges::includes(all, seen), "each is a solution, and comes once");
  }

  void check_improvements() const {
    if (!what_.watches_improvements || what_.asked == question::first) return;
    const std::vector<place>& seen = got_.improvements;
    for (std::size_t i = 0; i < seen.size(); ++i)
      require(counts(seen[i]) && (i == 0 || beats(seen[i], seen[i - 1])), "each improves");
    require(seen.empty() == got_.states.empty() &&
                (seen.empty() || !beats(got_.states[0], seen.back())),
            "the last improvement is as good as the answer");
  }

  /// Lower is better.
  int signed_cost(int cost) const {
    return what_.asked == question::first ? 0 : what_.lowest ? cost : -cost;
  }
  int rank(place at) const { return signed_cost(ran_.shape.vertices[at.vertex].cost); }
  bool beats(place a, place b) const { return rank(a) < rank(b); }
  bool counts(place at) const {
    return what_.asked == question::first || !what_.better_than ||
           rank(at) < signed_cost(*what_.better_than);
  }

  std::optional<std::size_t> best_of(const expectation& expected) const {
    std::optional<std::size_t> best;
    for (std::size_t i = 0; i < expected.solutions.size(); ++i) {
      const place at = expected.solutions[i];
      if (counts(at) && (!best || beats(at, expected.solutions[*best]))) best = i;
    }
    return best;
  }

  const world& ran_;
  const query& what_;
  const backtrack::options& settings_;
  const answer& got_;
  backtrack::statistics earlier_;
};

}  // namespace differential
