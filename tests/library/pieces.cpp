// Wherever a walk is paused and split, its parts together are the whole, in order.
#include <backtrack/detail/search/splitting.hpp>
#include <map>
#include <random>

#include "support/helpers.hpp"

namespace testing {
BOOST_AUTO_TEST_SUITE(pieces)

namespace detail = backtrack::detail;

template <backtrack::problem P>
struct pausing_visitor : detail::visitor_defaults<P> {
  std::map<backtrack::path, backtrack::state_t<P>> found;
  std::size_t reports = 0;

  detail::solution_reply solution(const backtrack::state_t<P>& s, const detail::node& here) {
    found.emplace(path_of(here), s);
    ++reports;
    return detail::solution_reply::pause;  // so that splits fall exactly at solutions
  }
};

BOOST_AUTO_TEST_CASE_TEMPLATE(random_splits_lose_and_repeat_nothing, P, tree_forms) {
  for (std::uint32_t seed = 0; seed < 60; ++seed) {
    const P p{{seed, 6}};
    std::mt19937 random{seed};
    detail::shared_limits no_limits;
    detail::walker<P> walker{p, no_limits};
    pausing_visitor<P> visitor;
    std::uint64_t nodes = 0;
    std::vector<detail::piece> open(1);
    const auto keep = [&](const std::optional<detail::piece>& rest) {
      if (rest) open.push_back(*rest);
    };
    while (!open.empty()) {
      detail::piece work = open.back();
      open.pop_back();
      if (random() % 2 == 0) keep(split_off_top(work));
      walker.begin(work);
      for (detail::position here;;) {
        const detail::time_slice done =
            walker.walk(visitor, {std::int64_t(random() % 20 + 1), random() % 12});
        nodes += done.nodes;
        if (done.why == detail::pause_reason::finished) break;
        walker.locate(here);
        const auto choice = random() % 5;
        if (choice == 0) keep(split_shallowest(here));
        if (choice == 1) keep(split_near_front(here, work.from));
        if (choice == 2) walker.begin(here.rest);
        if (choice < 2) walker.narrow(here.rest.depth, here.rest.end);
        work = here.rest;
      }
    }
    const recursion expected{p};
    BOOST_TEST(nodes == expected.nodes);
    BOOST_TEST_REQUIRE(visitor.reports == expected.solutions.size());
    for (std::size_t i = 0; i < expected.paths.size(); ++i) {
      BOOST_REQUIRE(visitor.found.at(expected.paths[i]) == expected.solutions[i]);
    }
  }
}

BOOST_AUTO_TEST_SUITE_END()
}  // namespace testing
