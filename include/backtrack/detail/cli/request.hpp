// What the standard flags ask for.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>
#include "backtrack/cli/style.hpp"

#include "backtrack/cli/errors.hpp"
#include "backtrack/cli/text.hpp"
#include "backtrack/detail/support/clock.hpp"
#include "backtrack/options.hpp"

namespace backtrack::detail {

struct request {
  options settings{.threads = all_cores};
  bool count = false;
  bool first = false;
  std::optional<std::size_t> sample;
  std::optional<std::uint64_t> seed;
  bool estimate = false;
  bool verify = false;
  std::string tree;
  std::optional<std::size_t> tree_nodes;
  bool plain_tree = false;
  std::optional<seconds> checkpoint_every;
  std::vector<std::string> strategies;  ///< that the program offers
  std::size_t strategy = 0;             ///< among those
  std::optional<double> gap;
  bool improvements = false;
  bool stats = false;
  std::optional<bool> progress;
  bool help = false;
  bool version = false;

  /// Whether it asks about the search, in place of running it.
  bool only_looks() const { return estimate || verify || !tree.empty(); }
  bool needs_fixed_tree() const {
    return !settings.checkpoint.file.empty() || settings.shard.of > 1;
  }
  bool is_limited() const { return settings.solution_limit.has_value(); }

  cli::question asked(cli::question usual) const {
    if (count) return cli::question::count;
    if (first) return cli::question::first;
    if (sample) return cli::question::sample;
    return usual == cli::question::first && is_limited() ? cli::question::list : usual;
  }

  bool only_counts(cli::question usual) const {
    return asked(usual) == cli::question::count && tree.empty();
  }

  std::string tree_ending() const {
    return cli::lower_case(std::filesystem::path{tree}.extension().string());
  }
  bool wants_a_page() const { return tree_ending().starts_with(".htm"); }

  /// Throws cli::usage_error for flags that don't go together.
  void check(bool has_restarts) const {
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
    refuse(seed && !sample && !estimate && !has_restarts, "--seed needs --sample or --estimate");
    refuse(checkpoint_every && !saves, "--checkpoint-every needs --checkpoint");
    refuse(tree_nodes && tree.empty(), "--tree-nodes needs --tree");
    refuse(plain_tree && tree.empty(), "--plain-tree needs --tree");
    refuse(only_looks() && needs_fixed_tree(),
           "--estimate, --verify and --tree take no --checkpoint or --shard");
    const std::string ending = tree_ending();
    refuse(!tree.empty() && !wants_a_page() && ending != ".dot" && ending != ".gv",
           "the file for --tree must end in .html or .dot");
  }
};

}  // namespace backtrack::detail
