// The questions on however many ranks this is started on. Every rank checks its own result.
#include <atomic>
#include <backtrack/constraints.hpp>
#include <backtrack/mpi.hpp>

#include "support/helpers.hpp"
#include "support/job_shops.hpp"

namespace testing {

namespace mpi = backtrack::mpi;

struct mpi_session {
  mpi_session() {
    int provided = 0;
    MPI_Init_thread(nullptr, nullptr, MPI_THREAD_FUNNELED, &provided);
  }
  mpi_session(const mpi_session&) = delete;
  mpi_session& operator=(const mpi_session&) = delete;
  ~mpi_session() { MPI_Finalize(); }
};

BOOST_TEST_GLOBAL_FIXTURE(mpi_session);

bool is_last_rank() {
  int rank = 0;
  int size = 0;
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &size);
  return rank == size - 1;
}

using tree = plain_tree<true>;

const full_tree endless{2, 62};

BOOST_AUTO_TEST_CASE(each_question_gives_the_recursions_answer) {
  for (std::uint32_t seed = 0; seed < 5; ++seed) {
    const tree p{{seed, 4 + 2 * seed}};
    const recursion expected{p};
    std::int64_t total = 0;
    for (const small_state& s : expected.solutions) total += tree::cost(s);
    for (const int threads : {1, 2}) {
      const options settings{.threads = threads};
      const auto counted = mpi::count(MPI_COMM_WORLD, p, settings);
      BOOST_CHECK(counted.complete() && counted.value == expected.solutions.size());
      BOOST_CHECK(counted.stats.nodes == expected.nodes &&
                  counted.stats.solutions == counted.value);
      BOOST_TEST(mpi::sum(MPI_COMM_WORLD, p, tree::cost, settings).value == total);
      BOOST_CHECK(mpi::first(MPI_COMM_WORLD, p, settings).value == expected.solutions.at(0));
      BOOST_CHECK(mpi::minimize(MPI_COMM_WORLD, p, settings).path ==
                  expected.paths[expected.best(p, true)]);
      BOOST_CHECK(mpi::maximize(MPI_COMM_WORLD, p, settings).value ==
                  expected.solutions[expected.best(p, false)]);
    }
  }
}

BOOST_AUTO_TEST_CASE(each_rank_has_the_bound) {
  backtrack::cp::model m;
  const auto x = m.variables(8, 1, 9);
  m.require(all_different(x));
  m.objective(backtrack::cp::sum(x));
  BOOST_TEST(mpi::minimize(MPI_COMM_WORLD, m).bound.value() == 36);
  BOOST_TEST(mpi::minimize(MPI_COMM_WORLD, m, {.node_limit = 20}).bound.value() == 8);
}

BOOST_AUTO_TEST_CASE(the_ranks_learn_and_share_their_proofs) {
  random_job_shop shop{6, 1};
  const std::int64_t best = backtrack::minimize(shop.m).bound.value();
  for (const bool is_ordered : {false, true}) {
    const auto found =
        mpi::minimize(MPI_COMM_WORLD, shop.m, {.node_limit = 5'000'000, .ordered = is_ordered});
    BOOST_TEST((found.complete() && found.bound == best));
    BOOST_CHECK(!is_ordered || shop.values_in(found.value.value()) == shop.first_optimum());
  }
  shop.m.require(shop.makespan < best);
  const auto none = mpi::first(MPI_COMM_WORLD, shop.m, {.threads = 2});
  BOOST_TEST((none.complete() && !none.value));
}

BOOST_AUTO_TEST_CASE(a_count_by_components_ends_all_ranks) {
  backtrack::cp::model m;
  const auto colours = m.variables(70, 0, 2);
  for (std::size_t i = 1; i < colours.size(); ++i) m.require(colours[i] != colours[i - 1]);
  BOOST_TEST(mpi::count(MPI_COMM_WORLD, m).value == big_count{3} << 69);
}

BOOST_AUTO_TEST_CASE(a_constraint_model_is_a_problem_like_any_other) {
  backtrack::cp::model m;
  m.require(all_different(m.variables(8, 1, 8)));
  BOOST_TEST(mpi::count(MPI_COMM_WORLD, m, {.threads = 2}).value == 40'320);
}

struct late_answers : full_tree {
  auto candidates(const state& s) const {
    return ranges::views::iota(0, s.depth < height ? width : 0);
  }
  bool is_solution(const state& s) const { return s.depth == height && s.number >= 9'000'001; }
};

BOOST_AUTO_TEST_CASE(first_is_first_where_it_lies_late) {
  const auto found = mpi::first(MPI_COMM_WORLD, late_answers{{3, 15}});
  BOOST_CHECK(found.complete() && found.value.value().number == 9'000'001);
}

BOOST_AUTO_TEST_CASE(limits_are_for_all_ranks_together) {
  for (const std::uint64_t limit : {0U, 3U, 3'000'001U}) {
    const auto by_nodes = mpi::count(MPI_COMM_WORLD, endless, {.node_limit = limit});
    BOOST_CHECK(by_nodes.why == outcome::node_limit && by_nodes.stats.nodes == limit);
    const auto by_solutions =
        mpi::count(MPI_COMM_WORLD, endless, {.threads = 2, .solution_limit = limit});
    BOOST_CHECK(by_solutions.why == outcome::solution_limit && by_solutions.value == limit);
  }
  BOOST_CHECK(mpi::count(MPI_COMM_WORLD, endless, {.time_limit = seconds{0.05}}).why ==
              outcome::time_limit);
  const tree p{{1, 11}};
  const auto shallow = mpi::count(MPI_COMM_WORLD, p, {.depth_limit = 10});
  BOOST_CHECK(shallow.why == outcome::depth_limit &&
              shallow.value == recursion(p, 10).solutions.size());
}

BOOST_AUTO_TEST_CASE(ranks_that_differ_are_refused) {
  int ranks = 0;
  MPI_Comm_size(MPI_COMM_WORLD, &ranks);
  if (ranks == 1) return;
  const int odd = is_last_rank() ? 1 : 0;
  const full_tree p{2, 5};
  using std::invalid_argument;
  BOOST_CHECK_THROW(mpi::count(MPI_COMM_WORLD, full_tree{2, 5 + odd}), invalid_argument);
  BOOST_CHECK_THROW(mpi::count(MPI_COMM_WORLD, p, {.depth_limit = 9 + odd}), invalid_argument);
  BOOST_CHECK_THROW(mpi::count(MPI_COMM_WORLD, p, {.checkpoint = {.label = std::to_string(odd)}}),
                    invalid_argument);
  BOOST_CHECK_THROW(mpi::count(MPI_COMM_WORLD, p, {.threads = -odd}), std::exception);
  BOOST_TEST(mpi::count(MPI_COMM_WORLD, p, {.threads = 1 + odd}).value == 32);
}

// These two end only if the last rank is given work.

BOOST_AUTO_TEST_CASE(a_stop_on_one_rank_ends_the_call_on_all) {
  std::stop_source source;
  const bool stops = is_last_rank();
  const watched_tree p{endless, [&](call) {
                         if (stops) source.request_stop();
                       }};
  BOOST_CHECK(mpi::count(MPI_COMM_WORLD, p, {.stop = source.get_token()}).why == outcome::stopped);
}

BOOST_AUTO_TEST_CASE(an_exception_on_one_rank_ends_the_call_on_all) {
  const bool fails = is_last_rank();
  std::atomic<int> calls = 0;
  const watched_tree p{endless, [&](call) {
                         if (fails && ++calls == 200'000) throw std::runtime_error{"mishap"};
                       }};
  const auto names_it = [](const std::runtime_error& error) {
    return std::string{error.what()}.ends_with("mishap");
  };
  BOOST_CHECK_EXCEPTION(mpi::count(MPI_COMM_WORLD, p, {.threads = 2}), std::runtime_error,
                        names_it);
}

struct large_and_bottomless {
  using state = std::array<char, 1 << 16>;
  static state root() { return {}; }
  static std::array<int, 1> candidates(const state& /*s*/) { return {}; }
  static bool feasible(const state& /*s*/, int /*move*/) { return true; }
  static void apply(state& /*s*/, int /*move*/) {}
  static bool is_solution(const state& /*s*/) { return false; }
};

BOOST_AUTO_TEST_CASE(all_ranks_throw_if_one_runs_out_of_memory_unasked) {
  const large_and_bottomless p;
  BOOST_CHECK_THROW(mpi::count(MPI_COMM_WORLD, p), backtrack::out_of_memory);
  BOOST_CHECK(mpi::count(MPI_COMM_WORLD, p, {.memory_limit = 1 << 20}).why ==
              outcome::memory_limit);
}

BOOST_AUTO_TEST_CASE(checkpoints_and_progress) {
  const scratch_folder folder;  // only rank 0 uses its file
  const tree p{{4, 12}};
  const recursion expected{p};
  const options settings{.node_limit = expected.nodes / 4,
                         .checkpoint = {folder / "saved", seconds{0}, "test"}};
  for (int run = 0; run < 3; ++run)
    BOOST_CHECK(!mpi::count(MPI_COMM_WORLD, p, settings).complete());
  const auto resumed = mpi::count(MPI_COMM_WORLD, p, {.checkpoint = settings.checkpoint});
  BOOST_CHECK(resumed.value == expected.solutions.size() && resumed.stats.nodes == expected.nodes);
  BOOST_CHECK_THROW(mpi::first(MPI_COMM_WORLD, p, settings), backtrack::checkpoint_error);

  std::stop_source source;
  const auto stop = [&](const backtrack::progress&) { source.request_stop(); };
  BOOST_CHECK(
      mpi::count(MPI_COMM_WORLD, endless, {.stop = source.get_token(), .on_progress = stop}).why ==
      outcome::stopped);
}

}  // namespace testing
