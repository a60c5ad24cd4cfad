// The table of the standard flags.
#pragma once

#include <cstdint>
#include <string>
#include "backtrack/detail/cli/flag_groups.hpp"
#include "backtrack/detail/cli/flag_values.hpp"
#include "backtrack/detail/cli/request.hpp"

namespace backtrack::detail {

struct standard_flag {
  const char* heading;  ///< null to stay under the last
  unsigned groups;      ///< any of which offers it
  const char* name;
  const char* value;  ///< what the help calls it; null if it takes none
  const char* help;
  void (*read)(request& wanted, const std::string& word);
};

template <bool request::* Switch>
void turn_on(request& wanted, const std::string& /*word*/) {
  wanted.*Switch = true;
}

// clang-format off
inline constexpr standard_flag standard_flags[]{
  {"What to ask", flag_group::count, "count", nullptr, "print the number of solutions", turn_on<&request::count>},
  {nullptr, flag_group::first_and_sample, "first", nullptr, "print the first solution", turn_on<&request::first>},
  {nullptr, flag_group::limit, "limit", "K", "stop after K solutions",
   [](request& r, auto& k) { r.settings.solution_limit = whole_number<std::uint64_t>("--limit", k, 0); }},
  {nullptr, flag_group::first_and_sample, "sample", "K", "print K solutions drawn at random",
   [](request& r, auto& k) { r.sample = whole_number<std::size_t>("--sample", k, 0, 10'000'000); }},
  {nullptr, flag_group::first_and_sample | flag_group::restarts | flag_group::checks, "seed", "S",
   "for whatever is drawn at random (default: 0)",
   [](request& r, auto& s) { r.seed = whole_number<std::uint64_t>("--seed", s, 0); }},

  {"How to run", flag_group::always, "threads", "N", "use at most N threads (default, or 0: all cores)",
   [](request& r, auto& n) { r.settings.threads = whole_number("--threads", n, 0, 4096); }},
  {nullptr, flag_group::always, "engine", "NAME", "automatic (default), scalar or simd",
   [](request& r, auto& name) {
     r.settings.engine = static_cast<engine>(one_of("--engine", name, {"automatic", "scalar", "simd"}));
   }},
  {nullptr, flag_group::always, "memory-limit", "MIB", "for stacks and tables (default: 1024)",
   [](request& r, auto& mib) {
     r.settings.memory_limit = whole_number<std::size_t>("--memory-limit", mib, 0, 1U << 30) << 20;
   }},
  {nullptr, flag_group::always, "time-limit", "SECONDS", "for the whole run",
   [](request& r, auto& s) { r.settings.time_limit = duration_of("--time-limit", s); }},
  {nullptr, flag_group::always, "node-limit", "N", "visit at most N nodes in each search",
   [](request& r, auto& n) { r.settings.node_limit = whole_number<std::uint64_t>("--node-limit", n, 0); }},
  {nullptr, flag_group::strategies, "strategy", "NAME", "the first is the default: ",
   [](request& r, auto& name) { r.strategy = one_of("--strategy", name, r.strategies); }},
  {nullptr, flag_group::strategies, "gap", "SHARE", "stop once the best is within this share of the bound, as in 0.01",
   [](request& r, auto& share) { r.gap = real_number("--gap", share, "a number such as 0.01"); }},

  {"Long runs", flag_group::long_runs, "checkpoint", "FILE", "save the search to FILE, and go on from it",
   [](request& r, auto& file) { r.settings.checkpoint.file = file_name("--checkpoint", file); }},
  {nullptr, flag_group::long_runs, "checkpoint-every", "SECONDS", "(default: 60)",
   [](request& r, auto& s) { r.checkpoint_every = r.settings.checkpoint.every = duration_of("--checkpoint-every", s); }},
  {nullptr, flag_group::long_runs, "any-build", nullptr, "accept a checkpoint from another build of this program",
   [](request& r, auto&) { r.settings.checkpoint.any_build = true; }},
  {nullptr, flag_group::long_runs, "shard", "I/N", "search part I of N, counted from 0",
   [](request& r, auto& part) { r.settings.shard = shard_of(part); }},

  {"Looking", flag_group::checks, "estimate", nullptr, "only estimate the nodes, solutions and time",
   turn_on<&request::estimate>},
  {nullptr, flag_group::checks, "verify", nullptr, "only check the model for broken promises", turn_on<&request::verify>},
  {nullptr, flag_group::drawing, "tree", "FILE", "only draw the search, as .html or .dot",
   [](request& r, auto& file) { r.tree = file_name("--tree", file); }},
  {nullptr, flag_group::drawing, "tree-nodes", "N", "draw at most N steps (default: 20000)",
   [](request& r, auto& n) { r.tree_nodes = whole_number<std::size_t>("--tree-nodes", n, 1, 1'000'000); }},
  {nullptr, flag_group::drawing, "plain-tree", nullptr, "draw the whole tree, with no bounds or keys",
   turn_on<&request::plain_tree>},
  {nullptr, flag_group::always, "stats", nullptr, "report nodes, solutions, time, engine and members used",
   turn_on<&request::stats>},
  {nullptr, flag_group::improvements, "improvements", nullptr, "report each better cost of an optimum, with its time",
   turn_on<&request::improvements>},
  {nullptr, flag_group::always, "progress", nullptr, "show progress (default: on a terminal, after a second)",
   [](request& r, auto&) { r.progress = true; }},
  {nullptr, flag_group::always, "no-progress", nullptr, "never show progress", [](request& r, auto&) { r.progress = false; }},
  {nullptr, flag_group::always, "help", nullptr, "print this text", turn_on<&request::help>},
  {nullptr, flag_group::always, "version", nullptr, "print the version", turn_on<&request::version>}};
// clang-format on

}  // namespace backtrack::detail
