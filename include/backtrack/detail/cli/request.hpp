// The standard flags, and what they ask for.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>

#include "backtrack/detail/cli/flags.hpp"
#include "backtrack/detail/support/clock.hpp"
#include "backtrack/options.hpp"

namespace backtrack::detail {

struct request {
  options settings{.threads = all_cores};
  bool count = false;
  bool first = false;
  std::optional<std::size_t> sample;
  std::optional<std::uint64_t> seed;
  bool seeds_restarts = false;  ///< the program has said so
  bool estimate = false;
  bool verify = false;
  std::string tree;
  std::optional<std::size_t> tree_nodes;
  bool plain_tree = false;
  std::optional<seconds> checkpoint_every;
  std::size_t strategy = 0;  ///< among those that the program offers
  std::optional<double> gap;
  bool improvements = false;
  bool stats = false;
  std::optional<bool> progress;
  bool help = false;
  bool version = false;

  /// Whether it asks about the search, in place of running it.
  bool only_looks() const { return estimate || verify || !tree.empty(); }
  std::string tree_ending() const {
    return cli::lower_case(std::filesystem::path{tree}.extension().string());
  }
  bool wants_a_page() const { return tree_ending().starts_with(".htm"); }

  /// Throws cli::usage_error for flags that don't go together.
  void check() const {
    const auto refuse = [](bool wrong, const char* why) {
      if (wrong) throw cli::usage_error{why};
    };
    const bool saves = !settings.checkpoint.file.empty();
    refuse(int{count} + int{first} + int{sample.has_value()} > 1,
           "choose one of --count, --first and --sample");
    refuse(int{estimate} + int{verify} + int{!tree.empty()} > 1,
           "choose one of --estimate, --verify and --tree");
    refuse(settings.solution_limit && (first || sample),
           "--limit can't go with --first or --sample");
    refuse(seed && !sample && !estimate && !seeds_restarts, "--seed needs --sample or --estimate");
    refuse(checkpoint_every && !saves, "--checkpoint-every needs --checkpoint");
    refuse(tree_nodes && tree.empty(), "--tree-nodes needs --tree");
    refuse(plain_tree && tree.empty(), "--plain-tree needs --tree");
    refuse(only_looks() && (saves || settings.shard.of > 1),
           "--estimate, --verify and --tree take no --checkpoint or --shard");
    const std::string ending = tree_ending();
    refuse(!tree.empty() && !wants_a_page() && ending != ".dot" && ending != ".gv",
           "the file for --tree must end in .html or .dot");
  }
};

inline seconds duration_of(const std::string& flag, const std::string& word) {
  if (const std::optional<double> value = cli::to_number(word, 0.0, 1e12)) return seconds{*value};
  throw cli::usage_error{flag + " must be a number of seconds, not " + cli::quote(word)};
}

inline shard shard_of(const std::string& word) {
  const std::size_t slash = word.find('/');
  if (slash == std::string::npos)
    throw cli::usage_error{"--shard must be I/N, not " + cli::quote(word)};
  const auto parts =
      whole_number<std::size_t>("N in --shard I/N", word.substr(slash + 1), 1, 1'000'000);
  return {whole_number<std::size_t>("I in --shard I/N", word.substr(0, slash), 0, parts - 1),
          parts};
}

inline std::string file_name(const std::string& flag, const std::string& word) {
  if (word.empty() || word.starts_with("--"))
    throw cli::usage_error{flag + " needs the name of a file"};
  return word;
}

inline void add_seed_flag(flag_table& flags, request& wanted, const std::string& help) {
  flags.add("What to ask", "seed", "S", help, [&](const std::string& word) {
    wanted.seed = whole_number<std::uint64_t>("--seed", word, 0);
  });
}

/// Adds the standard flags, which then fill in `wanted`.
inline void add_standard_flags(flag_table& flags, request& wanted) {
  using word = const std::string&;
  options& settings = wanted.settings;
  const auto add_switch = [&](word group, word name, word help, bool& value) {
    flags.add(group, name, "", help, [&value](word) { value = true; });
  };

  const std::string ask = "What to ask";
  add_switch(ask, "count", "print the number of solutions", wanted.count);
  add_switch(ask, "first", "print the first solution", wanted.first);
  flags.add(ask, "limit", "K", "stop after K solutions", [&](word k) {
    settings.solution_limit = whole_number<std::uint64_t>("--limit", k, 0);
  });
  flags.add(ask, "sample", "K", "print K solutions drawn at random", [&](word k) {
    wanted.sample = whole_number<std::size_t>("--sample", k, 0, 10'000'000);
  });
  add_seed_flag(flags, wanted, "for whatever is drawn at random (default: 0)");

  const std::string run = "How to run";
  flags.add(run, "threads", "N", "use at most N threads (default, or 0: all cores)",
            [&](word n) { settings.threads = whole_number("--threads", n, 0, 4096); });
  flags.add(run, "engine", "NAME", "automatic (default), scalar or simd", [&](word name) {
    settings.engine =
        static_cast<engine>(one_of("--engine", name, {"automatic", "scalar", "simd"}));
  });
  flags.add(run, "memory-limit", "MIB", "for stacks and tables (default: 1024)", [&](word mib) {
    settings.memory_limit = whole_number<std::size_t>("--memory-limit", mib, 0, 1U << 30) << 20;
  });
  flags.add(run, "time-limit", "SECONDS", "for the whole run",
            [&](word s) { settings.time_limit = duration_of("--time-limit", s); });
  flags.add(run, "node-limit", "N", "visit at most N nodes in each search", [&](word n) {
    settings.node_limit = whole_number<std::uint64_t>("--node-limit", n, 0);
  });

  const std::string long_runs = "Long runs";
  flags.add(long_runs, "checkpoint", "FILE", "save the search to FILE, and go on from it",
            [&](word file) { settings.checkpoint.file = file_name("--checkpoint", file); });
  flags.add(long_runs, "checkpoint-every", "SECONDS", "(default: 60)", [&](word s) {
    wanted.checkpoint_every = settings.checkpoint.every = duration_of("--checkpoint-every", s);
  });
  add_switch(long_runs, "any-build", "accept a checkpoint from another build of this program",
             settings.checkpoint.any_build);
  flags.add(long_runs, "shard", "I/N", "search part I of N, counted from 0",
            [&](word part) { settings.shard = shard_of(part); });

  const std::string look = "Looking";
  add_switch(look, "estimate", "only estimate the nodes, solutions and time", wanted.estimate);
  add_switch(look, "verify", "only check the model for broken promises", wanted.verify);
  flags.add(look, "tree", "FILE", "only draw the search, as .html or .dot",
            [&](word file) { wanted.tree = file_name("--tree", file); });
  flags.add(look, "tree-nodes", "N", "draw at most N nodes (default: 20000)", [&](word n) {
    wanted.tree_nodes = whole_number<std::size_t>("--tree-nodes", n, 1, 1'000'000);
  });
  add_switch(look, "plain-tree", "draw the whole tree, with no bounds or keys", wanted.plain_tree);
  add_switch(look, "stats", "report nodes, solutions, time, engine and members used", wanted.stats);
  add_switch(look, "improvements", "report each better cost of an optimum, with its time",
             wanted.improvements);
  flags.add(look, "progress", "", "show progress (default: on a terminal, after a second)",
            [&](word) { wanted.progress = true; });
  flags.add(look, "no-progress", "", "never show progress", [&](word) { wanted.progress = false; });
  add_switch(look, "help", "print this text", wanted.help);
  add_switch(look, "version", "print the version", wanted.version);
}

}  // namespace backtrack::detail
