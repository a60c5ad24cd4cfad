// A search that is made in many short calls.
#include <map>
#include "support/helpers.hpp"

namespace testing {
BOOST_AUTO_TEST_SUITE(resumable)

BOOST_AUTO_TEST_CASE(each_call_gets_on_even_with_no_time) {
  backtrack::resumable first_owner{full_tree{3, 5}};
  BOOST_CHECK(first_owner.next({.time_limit = seconds{0}}).why == outcome::time_limit);
  BOOST_CHECK(first_owner.next({.node_limit = 2}).why == outcome::node_limit);
  auto search = std::move(first_owner);
  std::stop_source source;
  source.request_stop();
  std::map<outcome, int> endings;
  for (int call = 0; endings[outcome::complete] < 243; ++call) {
    BOOST_REQUIRE(call < 5000);
    const auto next = call % 2 == 0 ? search.next({.time_limit = seconds{0}})
                                    : search.next({.stop = source.get_token()});
    BOOST_REQUIRE(next.value.has_value() == next.complete());
    ++endings[next.why];
  }
  for (int again = 0; again < 2; ++again) {
    const auto last = search.next();
    BOOST_TEST((last.complete() && !last.value));
  }
  BOOST_CHECK_THROW(search.next({.depth_limit = 3}), std::invalid_argument);
}

BOOST_AUTO_TEST_CASE(a_limit_ends_endless_rejections_and_an_exception_stays) {
  bool throws = false;
  backtrack::resumable search{backtrack::make_problem(
      0, [](int) { return ranges::views::iota(0LL); },
      [&](int, long long) { return throws ? throw std::range_error{"too far"} : false; },
      [](int&, long long) {}, [](int) { return false; })};
  BOOST_CHECK(search.next({.time_limit = seconds{1e-3}}).why == outcome::time_limit);
  std::stop_source source;
  source.request_stop();
  BOOST_CHECK(search.next({.stop = source.get_token()}).why == outcome::stopped);
  throws = true;
  BOOST_CHECK_THROW(search.next(), std::range_error);
  throws = false;
  BOOST_CHECK_THROW(search.next(), std::range_error);
}

BOOST_AUTO_TEST_SUITE_END()
}  // namespace testing
