// One case: a graph, a form, a question and its settings, all drawn from one seed.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <ostream>
#include <string>
#include <vector>

#include "checks.hpp"
#include "support/recursion.hpp"
#include "walks.hpp"

namespace differential {

inline constexpr std::array question_names{"count",     "sum",      "count_by",   "count_by_depth",
                                           "reduce",    "for_each", "first",      "minimize",
                                           "maximize",  "sample",   "shortest",   "weighted_count",
                                           "resumable", "beam",     "best_first", "restarts"};

/// How many cases have taken each path: in all, and as "question: path".
using coverage = std::map<std::string, std::uint64_t>;

class trial {
 public:
  /// It describes each run to `log` before making it.
  trial(std::uint64_t seed, const std::vector<form>& forms, std::ostream& log, coverage& reached)
      : choose_{seed},
        forms_{forms},
        form_{forms[choose_.below(forms.size())]},
        topology_{is_model() ? topology::tree
                             : choose_.among({topology::tree, topology::acyclic, topology::acyclic,
                                              topology::cyclic})},
        graph_{is_model() ? form_.draw_model(choose_) : draw_graph()},
        log_{log},
        reached_{reached} {}

  /// Throws if a promise is broken.
  void run(const std::filesystem::path& checkpoint) {
    choose_question();
    const expectation whole = recurse(fixed_.settings.depth_limit);
    expected_ = fixed_.settings.shard.of == 1 ? whole : part_in_shard(whole);
    const bool resumes = (fixed_.asked < question::reduce || finds_best()) && choose_.one_in(3);
    if (!resumes) {
      run_once(choose_.one_in(2));
      return;
    }
    std::filesystem::remove(checkpoint);
    fixed_.settings.checkpoint = {checkpoint, std::chrono::seconds{choose_.one_in(8) ? 0 : 60},
                                  "trial"};
    for (std::uint64_t stops = choose_.below(4) + 1; stops > 0; --stops) {
      if (!run_once(true) && earlier_.nodes > 0) note(is_model() ? "a model, resumed" : "resumed");
    }
    require(run_once(false), "without limits it finishes");
  }

 private:
  bool is_model() const { return form_.draw_model != nullptr; }

  /// Any stack of the form fits into this many bytes.
  std::size_t room_for_a_stack() const { return is_model() ? 60'000 : 16'000; }

  std::unique_ptr<graph> draw_graph() {
    const auto nodes = choose_.among<std::size_t>({1, 8, 40, 200, 200, 200, 1000, 1000, 8000});
    return std::make_unique<graph>(choose_, topology_, nodes);
  }

  bool is(question which) const { return fixed_.asked == which; }
  bool finds_best() const {
    return is(question::first) || is(question::minimize) || is(question::maximize);
  }
  bool counts_by_key() const {
    return form_.keyed &&
           (is(question::count) || is(question::count_by_depth) || is(question::weighted_count));
  }
  void note(const char* path) {
    ++reached_[path];
    ++reached_[std::string{question_names.at(static_cast<std::size_t>(fixed_.asked))} + ": " +
               path];
  }

  /// What must stay the same when a search is resumed.
  void choose_question() {
    fixed_.asked = static_cast<question>(choose_.below(question_names.size()));
    const bool is_rare = is(question::weighted_count) || is(question::resumable);
    if (is_rare && !form_.weighs_and_pauses) fixed_.asked = question::shortest;
    if (is(question::resumable) && topology_ == topology::cyclic) fixed_.asked = question::shortest;
    if (is(question::restarts) && !form_.can_restart) fixed_.asked = question::beam;
    if (is(question::best_first) && !form_.has_bound) fixed_.asked = question::beam;
    if (fixed_.asked >= question::beam && form_.direction == 0) fixed_.asked = question::shortest;
    fixed_.lowest = fixed_.asked >= question::beam ? form_.direction < 0 : is(question::minimize);
    fixed_.width = choose_.among<std::size_t>({1, 1, 2, 5, 40});
    fixed_.widen = !choose_.one_in(3);
    if (form_.direction > 0 && choose_.one_in(3)) fixed_.gap = 0.3;
    fixed_.settings.ordered = !choose_.one_in(4);
    const bool needs_whole_tree = (is_model() && is(question::restarts)) || is(question::resumable);
    if (topology_ == topology::cyclic || (!needs_whole_tree && choose_.one_in(4)))
      fixed_.settings.depth_limit = choose_.below(8);
    if (fixed_.asked < question::sample && choose_.one_in(6)) {
      const std::size_t parts = 2 + choose_.below(2);
      fixed_.settings.shard = {choose_.below(parts), parts};
    }
    if (choose_.one_in(3)) fixed_.better_than = static_cast<int>(choose_.below(6));
    fixed_.draws = choose_.below(12);
    log_ << question_names.at(static_cast<std::size_t>(fixed_.asked)) << " on the form \""
         << form_.name << "\", topology " << static_cast<int>(topology_) << ", ordered "
         << fixed_.settings.ordered << ", shard " << fixed_.settings.shard.index << '/'
         << fixed_.settings.shard.of;
    log_ << ", width " << fixed_.width << ", widen " << fixed_.widen << ", gap " << fixed_.gap;
    describe("depth_limit", fixed_.settings.depth_limit);
    describe("better_than", fixed_.better_than);
    log_ << '\n';
  }

  void choose_how_to_run(query& what, world& shared) {
    using backtrack::engine;
    using backtrack::detail::instruction_set;
    backtrack::options& settings = what.settings;
    backtrack::detail::overrides& overrides = shared.overrides;
    settings.threads = choose_.among({1, 1, 2, 2, 3, 6});
    const bool takes_simd =
        form_.suits_lanes && (fixed_.asked <= question::count_by || finds_best() ||
                              (is(question::shortest) && !form_.keyed));
    settings.engine = choose_.among(
        {engine::automatic, engine::scalar, takes_simd ? engine::simd : engine::automatic});
    if (choose_.one_in(4)) settings.memory_limit = room_for_a_stack() + choose_.below(4000);
    overrides.force_threads = settings.threads > 1 && !choose_.one_in(10);
    overrides.force_lanes = !choose_.one_in(4);
    overrides.widest = choose_.among({instruction_set::portable, instruction_set::avx2,
                                      instruction_set::avx512, instruction_set::avx512_vbmi2});
    overrides.most_steps = choose_.among<std::int64_t>({1, 3, 10, 10, 50, 50, 5000});
    overrides.force_layers = fixed_.settings.shard.of == 1 && counts_by_key() && !choose_.one_in(3);
    if (overrides.force_layers && !choose_.one_in(3)) {  // a layer is split only between rounds
      overrides.most_states_in_a_layer = 1 + choose_.below(3);
      overrides.most_steps = choose_.among<std::int64_t>({1, 3});
    }
    what.watches_improvements = choose_.one_in(2);
    log_ << "  threads " << settings.threads << (overrides.force_threads ? " (forced)" : "")
         << ", engine " << static_cast<int>(settings.engine)
         << (overrides.force_lanes ? " (forced)" : "") << ", instruction set "
         << static_cast<int>(overrides.widest) << ", steps " << overrides.most_steps
         << (overrides.force_layers ? ", layers" : "");
  }

  void choose_limits(query& what, world& shared) {
    backtrack::options& settings = what.settings;
    const auto up_to = [this](std::uint64_t most) {
      return choose_.below(most + 2) >> choose_.below(3);
    };
    if (choose_.one_in(2)) settings.node_limit = up_to(expected_.nodes);
    if (choose_.one_in(3) && !is(question::weighted_count))
      settings.solution_limit = up_to(expected_.solutions.size());
    if (choose_.one_in(4)) shared.stop_at_call = up_to(expected_.nodes);
    if (choose_.one_in(8)) settings.memory_limit = choose_.below(3000);
    if (is(question::for_each) && choose_.one_in(4))
      what.consumer_takes = 1 + up_to(expected_.solutions.size());
    settings.stop = shared.stop.get_token();
    describe("node_limit", settings.node_limit);
    describe("solution_limit", settings.solution_limit);
    describe("consumer takes", what.consumer_takes);
    log_ << ", stop at call " << shared.stop_at_call;
  }

  template <std::integral Number>
  void describe(const char* name, const std::optional<Number>& value) {
    if (value) log_ << ", " << name << ' ' << *value;
  }

  /// Returns whether the search finished.
  bool run_once(bool limited) {
    query what = fixed_;
    world shared{*graph_};
    choose_how_to_run(what, shared);
    if (limited) choose_limits(what, shared);
    describe("memory_limit", what.settings.memory_limit);
    log_ << '\n';
    const answer got = form_.ask(shared, what);
    log_ << "    outcome " << static_cast<int>(got.why) << ", nodes " << got.stats.nodes << " of "
         << expected_.nodes << ", solutions " << got.stats.solutions << " of "
         << expected_.solutions.size() << '\n';

    // A search that is stopped before it has checked its checkpoint leaves that alone.
    const checker judge{shared, what, got, earlier_};
    if (!judge.finished() && got.stats.nodes == 0 && got.total == 0 && got.states.empty() &&
        shared.stop.stop_requested())
      return false;

    if (is(question::resumable)) {
      require(got.states == expected_.solutions && got.stats.nodes == expected_.nodes,
              "the calls make one search");
      require(got.states.empty() || got.path == expected_.paths.back(),
              "the path leads to the solution");
      if (got.total > 0) note("resumed");
      if (is_model() && !got.states.empty()) note("a model");
      return true;
    }
    judge.check_limits(room_for_a_stack());
    if (finds_best()) {
      judge.check_best(expected_);
      if (!is(question::first))
        judge.check_bound(expected_,
                          form_.has_bound && form_.direction == (fixed_.lowest ? -1 : 1));
      // A complete answer is final, so it is also that of the search without the depth limit.
      const bool has_bottom = topology_ != topology::cyclic && what.settings.shard.of == 1;
      if (got.why == outcome::complete && expected_.cut_off && has_bottom)
        judge.check_best(recurse({}));
    } else if (judge.has_strategy()) {
      check_strategy(judge, got);
    } else if (is(question::shortest)) {
      judge.check_shortest(expected_);
      if (got.why == outcome::complete && topology_ != topology::cyclic)
        judge.check_shortest(recurse({}));
    } else if (is(question::weighted_count)) {
      judge.check_weighted(expected_);
    } else if (is(question::sample)) {
      check_sample(got);
    } else {
      judge.check_all(expected_, !counts_by_key());
    }
    if (judge.finished() && !limited && what.settings.threads == 1) check_nodes(what, got);
    note_paths(shared, got, judge.finished());
    earlier_ = got.stats;
    return judge.finished();
  }

  void note_paths(const world& shared, const answer& got, bool finished) {
    const bool on_threads = shared.overrides.slices_on_other_threads > 0;
    if (on_threads) note("threads");
    if (is_model() && finished && got.stats.solutions > 0 && got.stats.nodes > 2) note("a model");
    if (is_model() && on_threads) note("a model on threads");
    if (on_threads && shared.overrides.splits > 0) note("threads and splits");
    if (on_threads && !finished) note("threads, cut short");
    if (on_threads && fixed_.settings.shard.of > 1) note("threads and shards");
    if (shared.overrides.nodes_in_lanes > 0) note(on_threads ? "lanes and threads" : "lanes");
    if (shared.overrides.nodes_in_lanes > 0 &&
        shared.overrides.widest >= backtrack::detail::best_instruction_set())
      note("the widest lanes");
    if (finished && got.stats.nodes < expected_.nodes) note("fewer nodes");
    if (shared.overrides.answered_by_layers) {
      note(shared.overrides.splits_of_layers > 0 ? "split layers" : "layers");
      if (shared.overrides.shared_layers > 0) note("layers and threads");
    }
  }

  /// On one thread, the lanes prune just as the walker does.
  void check_nodes(query what, const answer& got) const {
    const bool prunes = finds_best() || is(question::shortest);
    if (!prunes || !form_.suits_lanes || form_.keyed || !what.settings.checkpoint.file.empty())
      return;
    world alone{*graph_};
    what.settings.engine = backtrack::engine::scalar;
    const backtrack::statistics walked = form_.ask(alone, what).stats;
    require(got.stats.nodes == walked.nodes && got.stats.solutions == walked.solutions,
            "the statistics are the walker's");
  }

  void check_strategy(const checker& judge, const answer& got) const {
    judge.check_best(expected_);
    const expectation whole = topology_ == topology::cyclic ? expected_ : recurse({});
    if (got.why == outcome::complete) judge.check_best(whole);
    judge.check_bound(whole, form_.has_bound);
    if (is(question::restarts)) return;  // the first thread to finish wins
    if (!judge.finished() && got.why != outcome::width_limit && got.why != outcome::gap) return;
    world alone{*graph_};
    const answer plain = form_.ask(alone, fixed_);
    require(got.why == plain.why && got.path == plain.path && got.bound == plain.bound,
            "it is the answer of one thread");
  }

  /// The draws are fixed by the tree and the seed, so the plainest search must give the same.
  void check_sample(const answer& got) const {
    if (got.why != outcome::complete) return require(got.states.empty(), "no sample if cut short");
    require(!expected_.cut_off, "depth_limit if a node is left out");
    require(got.states.size() == (expected_.solutions.empty() ? 0 : fixed_.draws), "all are drawn");
    for (const place at : got.states)
      require(std::ranges::count(expected_.solutions, at) > 0, "each draw is a solution");
    require(got.states == ask_plainly(fixed_).states, "the draws depend on nothing else");
  }

  answer ask_plainly(query what) const {
    world shared{*graph_};
    what.settings.engine = backtrack::engine::scalar;
    return std::ranges::find(forms_, form_.extends, &form::extends)->ask(shared, what);
  }

  expectation recurse(std::optional<std::size_t> depth_limit) const {
    world shared{*graph_};
    const auto by_recursion = [&](const auto& p) {
      testing::recursion found{p, depth_limit.value_or(~std::size_t{0})};
      return expectation{std::move(found.solutions), std::move(found.paths), found.nodes,
                         found.cut_off, found.cut_off_before_first};
    };
    return form_.extends ? by_recursion(walks<true>{shared}) : by_recursion(walks<false>{shared});
  }

  /// Lists every shard, checks that together they are the recursion's tree, and keeps one.
  expectation part_in_shard(const expectation& whole) const {
    std::multimap<place, std::size_t> unclaimed;
    for (std::size_t i = 0; i < whole.solutions.size(); ++i)
      unclaimed.emplace(whole.solutions[i], i);
    expectation mine;
    expectation all;
    query listing{question::for_each, fixed_.settings};
    for (std::size_t& index = listing.settings.shard.index = 0; index < listing.settings.shard.of;
         ++index) {
      const answer got = ask_plainly(listing);
      expectation part{got.states, {}, got.stats.nodes, got.why == outcome::depth_limit};
      for (const place at : got.states) {
        const auto found = unclaimed.find(at);
        require(found != unclaimed.end(), "no solution is in two shards");
        part.paths.push_back(whole.paths[unclaimed.extract(found).mapped()]);
      }
      require(std::ranges::is_sorted(part.paths), "a shard is in search order");
      all.nodes += part.nodes;
      all.cut_off = all.cut_off || part.cut_off;
      if (index == fixed_.settings.shard.index) mine = std::move(part);
    }
    require(unclaimed.empty() && all.nodes == whole.nodes && all.cut_off == whole.cut_off,
            "the shards are the whole tree");
    return mine;
  }

  chooser choose_;
  const std::vector<form>& forms_;
  const form& form_;
  topology topology_;
  std::unique_ptr<graph> graph_;
  std::ostream& log_;
  coverage& reached_;
  query fixed_;
  expectation expected_;
  backtrack::statistics earlier_;
};

}  // namespace differential
