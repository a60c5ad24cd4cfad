// A search that is stopped and resumed gives the same answer, and a wrong file is refused.
#include <sys/file.h>
#include <sys/resource.h>
#include <sys/syscall.h>

#include <fstream>
#include <sstream>

#include "support/helpers.hpp"

namespace testing {
bool locks_are_unsupported = false;
}  // namespace testing

/// Takes the place of the C library's, to act like a file system without locks.
extern "C" int flock(int file, int operation) noexcept {
  if (!testing::locks_are_unsupported) return static_cast<int>(syscall(SYS_flock, file, operation));
  errno = ENOSYS;
  return -1;
}

namespace testing {
BOOST_AUTO_TEST_SUITE(checkpoints)

std::string contents(const std::filesystem::path& file) {
  return (std::ostringstream{} << std::ifstream{file}.rdbuf()).str();
}

BOOST_AUTO_TEST_CASE(stopped_once_after_every_possible_number_of_nodes) {
  const plain_tree<true> p{{1, 3}};
  const recursion expected{p};
  int total = 0;
  for (const small_state& s : expected.solutions) total += p.cost(s);
  for (std::uint64_t nodes = 0; nodes <= expected.nodes; ++nodes) {
    const scratch_folder folder;
    BOOST_TEST(backtrack::sum(p, p.cost, {.node_limit = nodes, .checkpoint = folder.saving()})
                   .stats.nodes == nodes);
    const auto resumed = backtrack::sum(p, p.cost, {.checkpoint = folder.saving()});
    BOOST_CHECK(resumed.value == total && resumed.stats.nodes == expected.nodes &&
                resumed.stats.solutions == expected.solutions.size());
  }
}

BOOST_AUTO_TEST_CASE(a_node_limit_is_for_each_run_and_a_finished_file_answers_at_once) {
  const scratch_folder folder;
  const full_tree p{2, 5};
  const options settings{.node_limit = 25, .checkpoint = folder.saving()};
  for (const unsigned nodes : {25U, 50U, 63U})
    BOOST_TEST(backtrack::count(p, settings).stats.nodes == nodes);
  const auto again = backtrack::count(p, {.node_limit = 0, .checkpoint = settings.checkpoint});
  BOOST_CHECK(again.complete() && again.value == 32 && again.stats.nodes == 63);
}

BOOST_AUTO_TEST_CASE(a_solution_limit_spans_runs) {
  const scratch_folder folder;
  const options settings{.node_limit = 20, .solution_limit = 15, .checkpoint = folder.saving()};
  BOOST_CHECK(backtrack::count(full_tree{2, 5}, settings).why == outcome::node_limit);
  for (int run = 0; run < 2; ++run) {
    const auto counted = backtrack::count(full_tree{2, 5}, settings);
    BOOST_CHECK(counted.why == outcome::solution_limit && counted.value == 15);
  }
}

template <std::invocable Search>
std::string refusal(Search search) {
  try {
    search();
  } catch (const backtrack::checkpoint_error& error) {
    return error.what();
  }
  return "accepted";
}

struct saved_search {
  scratch_folder folder;
  full_tree p{3, 6};
  options settings{.node_limit = 100,
                   .checkpoint = {.file = folder / "saved", .label = "a label\n\"100%\""}};
  std::string text = (backtrack::count(p, settings), contents(settings.checkpoint.file));

  /// Puts `changed` in the file, and expects it to be refused for `cause` and left alone.
  template <std::invocable Search>
  void expect(const std::string& changed, const std::string& cause, Search search) const {
    std::ofstream{settings.checkpoint.file} << changed;
    const std::string message = refusal(search);
    BOOST_TEST((message != "accepted" && message.find(cause) != std::string::npos), message);
    BOOST_TEST(contents(settings.checkpoint.file) == changed);
  }
};

BOOST_FIXTURE_TEST_CASE(a_damaged_file_is_refused, saved_search) {
  const auto resume = [&] { backtrack::count(p, settings); };
  for (std::size_t size = 0; size + 1 < text.size(); ++size) {
    expect(text.substr(0, size), "truncated", resume);
    std::string altered = text;
    altered[size] = altered[size] == '7' ? '8' : '7';
    expect(altered, "the checkpoint", resume);
  }
  expect("backtrack checkpoint 4\n", "newer version", resume);
}

BOOST_FIXTURE_TEST_CASE(another_search_is_refused, saved_search) {
  expect(text, "another question", [&] { backtrack::first(p, settings); });
  expect(text, "another problem", [&] { backtrack::count(full_tree{3, 7}, settings); });
  expect(text, "another label", [&] { backtrack::count(p, {.checkpoint = folder.saving()}); });
  expect(text, "another shard",
         [&] { backtrack::count(p, {.checkpoint = settings.checkpoint, .shard = {0, 2}}); });
  expect(text, "another depth",
         [&] { backtrack::count(p, {.depth_limit = 9, .checkpoint = settings.checkpoint}); });
  options other_input = settings;
  other_input.checkpoint.from_command_line.input = "another";
  expect(text, "another input", [&] { backtrack::count(p, other_input); });
  const options other{.node_limit = 5, .checkpoint = folder.saving("optimum")};
  backtrack::minimize(p, other, {.better_than = 5});
  BOOST_TEST(refusal([&] { backtrack::minimize(p, other, {.better_than = 6}); }) != "accepted");
}

template <std::copyable Value>
bool hash_differently(const Value& a, const Value& b) {
  static_assert(backtrack::detail::is_hashed_fully<Value>);
  std::array<backtrack::detail::fingerprint_hash, 2> hashes;
  hashes[0].add_exactly(a);
  hashes[1].add_exactly(b);
  return hashes[0].value() != hashes[1].value();
}

BOOST_AUTO_TEST_CASE(better_than_is_hashed_to_its_last_bit) {
  BOOST_TEST(hash_differently(1.0, std::nextafter(1.0, 2.0)));
  BOOST_TEST(hash_differently(1.0L, std::nextafter(1.0L, 2.0L)));
  BOOST_TEST(!hash_differently(0.0, -0.0));
  BOOST_TEST(hash_differently(seconds{1e9}, seconds{1e9 + 1}));
  BOOST_TEST(hash_differently(big_count{1} << 64, big_count{1} << 65));
  BOOST_TEST(hash_differently(backtrack::detail::uint128{1} << 64, backtrack::detail::uint128{0}));
  using names = std::pair<std::string, std::string>;
  BOOST_TEST(hash_differently(names{"a", "bc"}, names{"ab", "c"}));
}

/// Its cost can't be hashed. Leaf number n costs 100 - n, and `rules_out` is what is to see that.
struct priced_tree : full_tree {
  struct price {
    std::uint64_t cents;
    bool operator<(const price& other) const { return cents < other.cents; }
  };

  call rules_out;

  static price cost(const state& s) { return {100 - s.number}; }
  price lower_bound(const state& /*s*/) const { return {rules_out == call::bound ? 93U : 0U}; }
  price lower_bound_from(const state& /*s*/, int /*move*/) const {
    return {rules_out == call::candidates ? 93U : 0U};
  }
};

BOOST_AUTO_TEST_CASE(a_cost_with_only_less_than_is_never_resumed_wrongly) {
  for (const call rules_out : {call::cost, call::bound, call::candidates}) {
    const scratch_folder folder;
    const auto run = [&](std::uint64_t cents) {
      return backtrack::minimize(priced_tree{{2, 3}, rules_out}, {.checkpoint = folder.saving()},
                                 {.better_than = {{cents}}});
    };
    BOOST_TEST(!run(93).value);
    BOOST_TEST(!run(93).value);
    BOOST_TEST(refusal([&] { run(94); }).ends_with("another better_than"));
    std::filesystem::remove(folder / "saved");
    BOOST_TEST(run(94).value.value().number == 7U);
    BOOST_TEST(refusal([&] { run(93); }).ends_with("another better_than"));
  }
}

BOOST_FIXTURE_TEST_CASE(a_save_keeps_the_mode_and_follows_links, saved_search) {
  namespace fs = std::filesystem;
  const fs::perms mode = fs::perms::owner_read | fs::perms::owner_write | fs::perms::group_write;
  fs::permissions(settings.checkpoint.file, mode);
  backtrack::count(p, settings);
  BOOST_TEST(contents(settings.checkpoint.file) != text);
  BOOST_CHECK(fs::status(settings.checkpoint.file).permissions() == mode);
  fs::create_symlink("second link", folder / "link");
  fs::create_symlink("not there yet", folder / "second link");
  backtrack::count(p, {.checkpoint = folder.saving("link")});
  BOOST_CHECK(fs::is_symlink(folder / "link") && fs::is_regular_file(folder / "not there yet"));
  fs::create_symlink("loop", folder / "loop");
  BOOST_TEST(refusal([&] { backtrack::count(p, {.checkpoint = folder.saving("loop")}); }) !=
             "accepted");
}

BOOST_FIXTURE_TEST_CASE(a_file_system_without_locks, saved_search) {
  locks_are_unsupported = true;
  const std::string message = refusal([&] { backtrack::count(p, settings); });
  locks_are_unsupported = false;
  BOOST_TEST(message == "accepted");
  BOOST_TEST(contents(settings.checkpoint.file).find("nodes 200") != std::string::npos);
}

BOOST_FIXTURE_TEST_CASE(without_locks_a_run_stops_once_another_has_saved, saved_search) {
  const full_tree endless{2, 62};
  const options rival{.node_limit = 10, .checkpoint = folder.saving("shared")};
  options first{.checkpoint = rival.checkpoint};
  std::stop_source source;
  std::string rivals_text;
  first.stop = source.get_token();
  first.on_progress = [&](const auto&) {
    backtrack::count(endless, rival);
    rivals_text = contents(rival.checkpoint.file);
    source.request_stop();
  };
  locks_are_unsupported = true;
  const std::string message = refusal([&] { backtrack::count(endless, first); });
  locks_are_unsupported = false;
  BOOST_TEST(message.ends_with("changed by another run"), message);
  BOOST_TEST(contents(rival.checkpoint.file) == rivals_text);
  BOOST_TEST(refusal([&] { backtrack::count(endless, rival); }) == "accepted");
}

BOOST_FIXTURE_TEST_CASE(a_file_survives_an_editor, saved_search) {
  std::string edited = "\xEF\xBB\xBF";
  for (const char letter : text) edited += letter == '\n' ? " \r\n\r\n  " : std::string{letter};
  std::ofstream{settings.checkpoint.file} << edited;
  BOOST_TEST(backtrack::count(p, {.checkpoint = settings.checkpoint}).value == 729);
}

BOOST_FIXTURE_TEST_CASE(a_failed_save_keeps_the_old_file, saved_search) {
  rlimit before{};
  getrlimit(RLIMIT_FSIZE, &before);
  const rlimit full_disk{20, before.rlim_max};
  setrlimit(RLIMIT_FSIZE, &full_disk);
  const std::string message = refusal([&] { backtrack::count(p, settings); });
  setrlimit(RLIMIT_FSIZE, &before);
  BOOST_TEST(message.find("can't be written") != std::string::npos);
  BOOST_TEST(contents(settings.checkpoint.file) == text);
}

BOOST_AUTO_TEST_CASE(every_run_gets_somewhere_however_short_its_time) {
  const scratch_folder folder;
  for (std::uint64_t nodes = 0; const double time : {0.0, 0.0, 1e-6, 1e-5, 1e-4, 1e-3}) {
    const auto counted = backtrack::count(
        full_tree{2, 62}, {.time_limit = seconds{time}, .checkpoint = folder.saving()});
    BOOST_CHECK(counted.why == outcome::time_limit);
    BOOST_TEST(counted.stats.nodes > nodes);
    nodes = counted.stats.nodes;
  }
}

BOOST_AUTO_TEST_CASE(a_path_that_fails_reaches_the_caller) {
  const scratch_folder folder;
  const full_tree endless{2, 62};
  options settings{.threads = 2, .checkpoint = {folder / "missing/saved", seconds{0.01}, "test"}};
  BOOST_CHECK_THROW(backtrack::count(endless, settings), backtrack::checkpoint_error);
  std::filesystem::create_directory(folder / "missing");
  BOOST_CHECK_THROW(backtrack::count(endless, {.checkpoint = folder.saving("missing")}),
                    backtrack::checkpoint_error);
  std::string rival;
  settings.on_progress = [&](const auto&) {
    rival = refusal([&] { backtrack::count(endless, settings); });
    std::filesystem::remove_all(folder / "missing");
  };
  BOOST_CHECK_THROW(backtrack::count(endless, settings), backtrack::checkpoint_error);
  BOOST_TEST(rival.find("in use") != std::string::npos);
}

BOOST_AUTO_TEST_SUITE_END()
}  // namespace testing
