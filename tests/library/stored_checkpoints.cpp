// The unfinished searches in tests/data, which each release wrote in its format, still resume.
#include "support/helpers.hpp"
#include "support/stored_models.hpp"

namespace testing {
BOOST_AUTO_TEST_SUITE(stored_checkpoints)

/// The problem that the stored files are of.
struct stored_search {
  scratch_folder folder;
  const plain_tree<true> p{{2, 10}};
  const recursion<plain_tree<true>> expected{p};

  options from(const std::string& name, int version) const {
    const std::string file = name + "-v" + std::to_string(version) + ".checkpoint";
    std::filesystem::copy(BACKTRACK_TEST_DATA "/" + file, folder / file);
    // The label of versions 1 and 2 is "random tree", and version 2 has the input "seed 2".
    const char* const label = version == 1 ? "random tree" : "random tree seed 2";
    return {.checkpoint = {.file = folder / file, .label = label, .any_build = version > 2}};
  }
};

/// Runs `ask` first with no nodes to spend, which shows that the file was really read.
template <std::invocable<options> Ask>
auto resume(options settings, Ask ask) {
  settings.node_limit = 0;
  const auto stored = ask(settings);
  BOOST_CHECK(stored.why == outcome::node_limit && stored.stats.nodes > 0);
  settings.node_limit.reset();
  return ask(settings);
}

BOOST_FIXTURE_TEST_CASE(totals, stored_search) {
  const auto count = [&](const options& o) { return backtrack::count(p, o); };
  int total = 0;
  for (const small_state& s : expected.solutions) total += p.cost(s);
  for (const int version : {1, 2, 3}) {
    const auto counted = resume(from("count", version), count);
    BOOST_CHECK(counted.value == expected.solutions.size() &&
                counted.stats.nodes == expected.nodes);
    const auto sum = [&](const options& o) { return backtrack::sum(p, p.cost, o); };
    BOOST_TEST(resume(from("sum", version), sum).value == total);

    options shallow = from("depth-limit", version);
    shallow.depth_limit = 8;
    const auto cut = resume(shallow, count);
    BOOST_CHECK(cut.why == outcome::depth_limit && cut.value == recursion(p, 8).solutions.size());

    options half = from("shard", version);
    half.shard = {1, 2};
    BOOST_TEST(resume(half, count).value + count({.shard = {0, 2}}).value ==
               expected.solutions.size());
  }
}

BOOST_FIXTURE_TEST_CASE(solutions, stored_search) {
  const auto first = [&](const options& o) { return backtrack::first(p, o); };
  const auto lowest = [&](const options& o) { return backtrack::minimize(p, o); };
  const auto highest = [&](const options& o) {
    return backtrack::maximize(p, o, {.better_than = 3});
  };
  for (const int version : {1, 2, 3}) {
    BOOST_CHECK(resume(from("first", version), first).path == expected.paths.front());
    BOOST_CHECK(resume(from("minimize", version), lowest).path ==
                expected.paths[expected.best(p, true)]);
    BOOST_CHECK(resume(from("maximize", version), highest).path ==
                expected.paths[expected.best(p, false)]);
  }
}

BOOST_FIXTURE_TEST_CASE(tables, stored_search) {
  std::map<int, big_count> by_cost;
  std::vector<big_count> by_depth(11);
  for (const small_state& s : expected.solutions) {
    ++by_cost[p.cost(s)];
    ++by_depth[s.depth];
  }
  const auto groups = [&](const options& o) { return backtrack::count_by(p, p.cost, o); };
  const auto depths = [&](const options& o) { return backtrack::count_by_depth(p, o); };
  for (const int version : {2, 3}) {
    BOOST_CHECK(resume(from("count_by", version), groups).value == by_cost);
    BOOST_CHECK(resume(from("count_by_depth", version), depths).value == by_depth);
  }
}

struct stored_model_search {
  scratch_folder folder;
  const std::vector<stored_models::named_model> models = stored_models::all();

  options from(const std::string& name, int version) const {
    const std::string file = "model-" + name + "-v" + std::to_string(version) + ".checkpoint";
    std::filesystem::copy(BACKTRACK_TEST_DATA "/" + file, folder / file,
                          std::filesystem::copy_options::overwrite_existing);
    if (name != "functions" && name != "nested" && name != "own_propagator")
      return {.checkpoint = {.file = folder / file}};
    return {.checkpoint = {.file = folder / file, .label = "with holds", .any_build = version > 2}};
  }
};

// Each file has the nodes of half a tree, so those add up only while the tree stays the same, and
// the walker takes no advice.
BOOST_FIXTURE_TEST_CASE(counts_with_every_kind_of_constraint, stored_model_search) {
  for (const stored_models::named_model& each : models) {
    BOOST_TEST_CONTEXT(each.name) {
      const recursion expected{each.model};
      const auto count = [&](const options& o) { return backtrack::count(each.model, o); };
      for (int version = each.first_format; version <= 3; ++version) {
        BOOST_TEST(resume(from(each.name, version), count).value == expected.solutions.size());
        options plain = from(each.name, version);
        plain.engine = engine::scalar;
        const auto counted = resume(plain, count);
        BOOST_TEST(counted.value == expected.solutions.size());
        BOOST_TEST(counted.stats.nodes == expected.nodes);
      }
    }
  }
}

BOOST_FIXTURE_TEST_CASE(other_questions_on_models, stored_model_search) {
  const backtrack::cp::model& m = models[0].model;
  const recursion expected{m};
  const auto first = [&](const options& o) { return backtrack::first(m, o); };
  const auto lowest = [&](const options& o) { return backtrack::minimize(m, o); };
  const auto highest = [&](const options& o) { return backtrack::maximize(m, o); };
  const auto count = [&](const options& o) { return backtrack::count(models[2].model, o); };
  for (const int version : {2, 3}) {
    BOOST_CHECK(resume(from("first", version), first).path == expected.paths.front());
    BOOST_CHECK(resume(from("minimize", version), lowest).path ==
                expected.paths[expected.best(m, true)]);
    BOOST_CHECK(resume(from("maximize", version), highest).path ==
                expected.paths[expected.best(m, false)]);
    options third = from("shard", version);
    third.shard = {1, 3};
    BOOST_TEST(resume(third, count).value + count({.shard = {0, 3}}).value +
                   count({.shard = {2, 3}}).value ==
               recursion{models[2].model}.solutions.size());
  }
}

BOOST_AUTO_TEST_SUITE_END()
}  // namespace testing
