// A search that is stopped and resumed gives the same answer, and a wrong file is refused.
#include <sys/resource.h>
#include <csignal>
#include <fstream>
#include <sstream>

#include "support/helpers.hpp"

namespace testing {
BOOST_AUTO_TEST_SUITE(checkpoints)

std::string contents(const std::filesystem::path& file) {
  return (std::ostringstream{} << std::ifstream{file}.rdbuf()).str();
}

/// Runs `ask` again and again until the node limit no longer stops it, with changing threads.
template <std::invocable<options> Ask>
auto in_instalments(options settings, Ask ask) {
  const scratch_folder folder;
  settings.checkpoint.file = folder / "saved";
  for (int run = 0;; ++run) {
    settings.threads = thread_counts.at(std::size_t(run) % 3);
    auto answer = ask(settings);
    if (answer.why != outcome::node_limit) return answer;
  }
}

template <backtrack::problem P>
void check_resumed_answers(const P& p, std::uint64_t nodes) {
  const recursion expected{p};
  const options settings{.node_limit = nodes};
  const auto counted =
      in_instalments(settings, [&](const options& o) { return backtrack::count(p, o); });
  BOOST_TEST(counted.value == expected.solutions.size());
  BOOST_CHECK(backtrack::detail::has_key<P> || counted.stats.nodes == expected.nodes);
  const auto first =
      in_instalments(settings, [&](const options& o) { return backtrack::first(p, o); });
  BOOST_CHECK(first.value == expected.solutions.at(0));
  const auto best =
      in_instalments(settings, [&](const options& o) { return backtrack::maximize(p, o); });
  BOOST_CHECK(best.complete() && best.path == expected.paths[expected.best(p, false)]);
}

BOOST_AUTO_TEST_CASE_TEMPLATE(stopped_after_every_node, P, tree_forms) {
  check_resumed_answers(P{{1, 3}}, 1);
  check_resumed_answers(P{{2, 11}}, 40'000);
}

BOOST_AUTO_TEST_CASE(stopped_once_after_every_possible_number_of_nodes) {
  const plain_tree<true> p{{1, 3}};
  const recursion expected{p};
  int total = 0;
  for (const small_state& s : expected.solutions) total += p.cost(s);
  for (std::uint64_t nodes = 0; nodes <= expected.nodes; ++nodes) {
    const scratch_folder folder;
    BOOST_TEST(backtrack::sum(p, p.cost, {.node_limit = nodes, .checkpoint = {folder / "saved"}})
                   .stats.nodes == nodes);
    const auto resumed = backtrack::sum(p, p.cost, {.checkpoint = {folder / "saved"}});
    BOOST_CHECK(resumed.value == total && resumed.stats.nodes == expected.nodes &&
                resumed.stats.solutions == expected.solutions.size());
  }
}

BOOST_AUTO_TEST_CASE(with_keys_lanes_shards_and_depth_limits) {
  check_resumed_answers(keyed_tree<false>{{{2, 9, 0xff}}}, 500);
  const mask_tree<std::uint32_t, std::uint32_t, false> masks{{3, 11}};
  const auto by_turns = [&](options o) {
    o.engine = o.threads == 2 ? engine::scalar : engine::simd;
    return backtrack::count(masks, o);
  };
  BOOST_TEST(in_instalments({.node_limit = 30'000}, by_turns).value ==
             recursion{masks}.solutions.size());
  const plain_tree<> p{{1, 8}};
  const auto count = [&](const options& o) { return backtrack::count(p, o); };
  BOOST_TEST(in_instalments({.node_limit = 500, .shard = {1, 3}}, count).value ==
             count({.shard = {1, 3}}).value);
  const auto shallow = in_instalments({.node_limit = 300, .depth_limit = 6}, count);
  BOOST_CHECK(shallow.why == outcome::depth_limit &&
              shallow.value == recursion(p, 6).solutions.size());
}

BOOST_AUTO_TEST_CASE(limits_apply_to_each_run_and_a_finished_file_answers_at_once) {
  const scratch_folder folder;
  const full_tree p{2, 5};
  const options settings{.solution_limit = 15, .checkpoint = {folder / "saved"}};
  for (const int total : {15, 30, 32}) BOOST_TEST(backtrack::count(p, settings).value == total);
  const auto again = backtrack::count(p, {.node_limit = 0, .checkpoint = settings.checkpoint});
  BOOST_CHECK(again.complete() && again.value == 32 && again.stats.nodes == 63);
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
  expect("backtrack checkpoint 2\n", "newer version", resume);
}

BOOST_FIXTURE_TEST_CASE(another_search_is_refused, saved_search) {
  expect(text, "another question", [&] { backtrack::first(p, settings); });
  expect(text, "another problem", [&] { backtrack::count(full_tree{3, 7}, settings); });
  expect(text, "another label",
         [&] { backtrack::count(p, {.checkpoint = {settings.checkpoint.file}}); });
  expect(text, "another shard",
         [&] { backtrack::count(p, {.checkpoint = settings.checkpoint, .shard = {0, 2}}); });
  expect(text, "another depth",
         [&] { backtrack::count(p, {.depth_limit = 9, .checkpoint = settings.checkpoint}); });
  const options other{.node_limit = 5, .checkpoint = {folder / "optimum"}};
  backtrack::minimize(p, other, {.better_than = 5});
  BOOST_TEST(refusal([&] { backtrack::minimize(p, other, {.better_than = 6}); }) != "accepted");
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
  const auto handler = std::signal(SIGXFSZ, SIG_IGN);
  const rlimit full_disk{20, before.rlim_max};
  setrlimit(RLIMIT_FSIZE, &full_disk);
  const std::string message = refusal([&] { backtrack::count(p, settings); });
  setrlimit(RLIMIT_FSIZE, &before);
  BOOST_CHECK(std::signal(SIGXFSZ, handler) != SIG_ERR);
  BOOST_TEST(message.find("can't be written") != std::string::npos);
  BOOST_TEST(contents(settings.checkpoint.file) == text);
}

BOOST_AUTO_TEST_CASE(a_path_that_fails_reaches_the_caller) {
  const scratch_folder folder;
  const full_tree endless{2, 62};
  options settings{.threads = 2, .checkpoint = {folder / "missing/saved", seconds{0.01}}};
  BOOST_CHECK_THROW(backtrack::count(endless, settings), backtrack::checkpoint_error);
  std::filesystem::create_directory(folder / "missing");
  BOOST_CHECK_THROW(backtrack::count(endless, {.checkpoint = {folder / "missing"}}),
                    backtrack::checkpoint_error);
  std::string rival;
  settings.on_progress = [&](const auto&) {
    rival = refusal([&] { backtrack::count(endless, settings); });
    std::filesystem::remove_all(folder / "missing");
  };
  BOOST_CHECK_THROW(backtrack::count(endless, settings), backtrack::checkpoint_error);
  BOOST_TEST(rival.find("in use") != std::string::npos);
}

BOOST_AUTO_TEST_CASE(version_1_files_still_open) {
  const plain_tree<true> p{{2, 10}};
  const recursion expected{p};
  const scratch_folder folder;
  const auto from = [&](const std::string& name) {
    std::filesystem::copy(BACKTRACK_TEST_DATA "/" + name, folder / name);
    return options{.checkpoint = {.file = folder / name, .label = "random tree"}};
  };
  const auto counted = backtrack::count(p, from("count-v1.checkpoint"));
  BOOST_CHECK(counted.value == expected.solutions.size() && counted.stats.nodes == expected.nodes);
  BOOST_CHECK(backtrack::minimize(p, from("minimize-v1.checkpoint")).path ==
              expected.paths[expected.best(p, true)]);
}

BOOST_AUTO_TEST_SUITE_END()
}  // namespace testing
