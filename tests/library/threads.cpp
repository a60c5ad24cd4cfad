// Which thread calls what, exceptions, and consumers that can't keep up.
#include <atomic>
#include <csignal>
#include <mutex>
#include <set>
#include <thread>

#include "support/helpers.hpp"

namespace testing {
BOOST_AUTO_TEST_SUITE(threads)

struct mishap {};

BOOST_AUTO_TEST_CASE(an_exception_from_each_function_reaches_the_caller) {
  using enum call;
  for (const int threads : thread_counts) {
    for (const call faulty : {root, candidates, feasible, apply, undo, is_solution, cost, bound}) {
      for (const int after : {1, 30'000}) {
        std::atomic<int> calls = 0;
        const watched_tree p{{2, 62}, [&](call which) {
                               if (which == faulty && (++calls == after || faulty == root))
                                 throw mishap{};
                             }};
        BOOST_CHECK_THROW(backtrack::maximize(p, {.threads = threads}), mishap);
      }
    }
  }
}

struct throwing_key : full_tree {
  static std::uint64_t key(const state& s) {
    return s.number == 50'000 ? throw mishap{} : s.number * 64 + std::uint64_t(s.depth);
  }
};

BOOST_AUTO_TEST_CASE(an_exception_from_each_callback_reaches_the_caller) {
  const full_tree p{2, 62};
  const auto fail_late = [](const full_tree::state& s) {
    return s.number == 400'000 ? throw mishap{} : 1;
  };
  for (const int threads : thread_counts) {
    const options settings{.threads = threads};
    const auto add = [&](int& /*total*/, const auto& s) { fail_late(s); };
    BOOST_CHECK_THROW(backtrack::for_each(p, fail_late, settings), mishap);
    BOOST_CHECK_THROW(backtrack::sum(p, fail_late, settings), mishap);
    BOOST_CHECK_THROW(backtrack::reduce(p, 0, add, [](int&, int&&) {}, settings), mishap);
    BOOST_CHECK_THROW(backtrack::count(throwing_key{{2, 40}}, settings), mishap);
    BOOST_CHECK_THROW(backtrack::maximize(p, settings,
                                          {.on_better =
                                               [](const auto& s) {
                                                 if (s.number > 9'000) throw mishap{};
                                               }}),
                      mishap);
    BOOST_CHECK_THROW(backtrack::count(p, {.threads = threads,
                                           .on_progress = [](const auto&) { throw mishap{}; }}),
                      mishap);
  }
}

BOOST_AUTO_TEST_CASE(callbacks_run_on_the_calling_thread_and_may_search) {
  const auto caller = std::this_thread::get_id();
  int strangers = 0;
  int inner = 0;
  const auto check = [&] {
    strangers += std::this_thread::get_id() == caller ? 0 : 1;
    if (++inner % 1000 == 1)
      BOOST_TEST(backtrack::count(full_tree{2, 5}, {.threads = 2}).value == 32);
  };
  backtrack::for_each(full_tree{2, 18}, [&](const auto&) { check(); }, {.threads = 8});
  std::stop_source source;
  const auto on_progress = [&](const auto&) {
    check();
    source.request_stop();
  };
  backtrack::maximize(full_tree{2, 62},
                      {.threads = 8, .stop = source.get_token(), .on_progress = on_progress},
                      {.on_better = [&](const auto&) { check(); }});
  BOOST_TEST(strangers == 0);
  const auto searching_weight = [](const auto&) {
    return backtrack::count(full_tree{3, 2}, {.threads = 2}).value;
  };
  BOOST_TEST(backtrack::sum(full_tree{2, 13}, searching_weight, {.threads = 4}).value == 9 << 13);
}

BOOST_AUTO_TEST_CASE(no_more_threads_than_asked_for_and_all_of_those) {
  for (const int threads : {1, 3}) {
    std::mutex mutex;
    std::set<std::thread::id> seen;
    const watched_tree p{{4, 4}, [&](call which) {
                           if (which != call::is_solution) return;
                           std::this_thread::sleep_for(seconds{3e-4});
                           const std::lock_guard lock{mutex};
                           seen.insert(std::this_thread::get_id());
                         }};
    BOOST_TEST(backtrack::count(p, {.threads = threads}).value == 256);
    BOOST_TEST(seen.size() == std::size_t(threads));
  }
}

BOOST_AUTO_TEST_CASE(a_consumer_can_stop) {
  for (const int threads : thread_counts) {
    const auto ended = backtrack::for_each(
        full_tree{2, 62}, [](const auto& s) { return s.number < 500'000; }, {.threads = threads});
    BOOST_CHECK(ended.why == outcome::stopped);
    BOOST_TEST(ended.value == 500'001U);
  }
}

struct counted_tree : full_tree {
  std::atomic<std::uint64_t>* produced;
  bool is_solution(const state& s) const {
    if (s.depth == height && s.number % 100 == 0) *produced += 100;
    return s.depth == height;
  }
};

BOOST_AUTO_TEST_CASE(ten_million_solutions_to_a_stalling_consumer) {
  std::atomic<std::uint64_t> produced = 0;
  std::uint64_t consumed = 0;
  std::uint64_t longest_lead = 0;
  bool in_order = true;
  const auto consume = [&](const full_tree::state& s) {
    in_order &= s.number == consumed;
    if (++consumed % 2'000'000 != 1'000'000) return;
    std::this_thread::sleep_for(seconds{0.1});
    longest_lead = std::max(longest_lead, produced - std::min(consumed, produced.load()));
  };
  BOOST_TEST(backtrack::for_each(counted_tree{{10, 7}, &produced}, consume, {.threads = 8}).value ==
             10'000'000U);
  BOOST_TEST(in_order);
  BOOST_TEST(longest_lead < 600'000U);
}

BOOST_AUTO_TEST_CASE(no_signal_handler_is_installed) {
  const auto handler_for = [](int signal) {
    struct sigaction action{};
    sigaction(signal, nullptr, &action);
    return action.sa_handler;
  };
  const auto before = std::pair{handler_for(SIGINT), handler_for(SIGTERM)};
  const auto unchanged = [&](const auto& s) {
    return s.number % 4096 != 0 || before == std::pair{handler_for(SIGINT), handler_for(SIGTERM)};
  };
  BOOST_CHECK(
      backtrack::for_each(full_tree{2, 18}, unchanged, {.threads = 2, .time_limit = seconds{1e6}})
          .complete());
}

BOOST_AUTO_TEST_SUITE_END()
}  // namespace testing
