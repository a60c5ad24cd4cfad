// `shortest` with a key, `weighted_count` and `resumable`.
#include <algorithm>
#include <backtrack/first.hpp>
#include <backtrack/resumable.hpp>
#include <backtrack/shortest.hpp>
#include <backtrack/weighted_count.hpp>
#include <chrono>
#include <unordered_set>

#include "models/counted_models.hpp"
#include "models/move_puzzles.hpp"
#include "race.hpp"

namespace races {
namespace {

/// It keeps no path, and gives only the number of moves.
template <backtrack::problem P>
std::size_t breadth_first_by_hand(const P& p) {
  using state = backtrack::state_t<P>;
  std::unordered_set<state, boost::hash<state>> seen{p.root()};
  std::vector<state> level{p.root()};
  for (std::size_t moves = 1; !level.empty(); ++moves) {
    for (const state& parent : std::exchange(level, {})) {
      for (const auto move : p.candidates(parent)) {
        if (!p.feasible(parent, move)) continue;
        state child = parent;
        p.apply(child, move);
        if (p.is_solution(child)) return moves;
        if (seen.insert(child).second) level.push_back(child);
      }
    }
  }
  return 0;
}

/// The end that has met fewer states goes one move further. This too keeps no path.
std::size_t from_both_ends_by_hand(const models::pocket_cube& p) {
  using state = models::pocket_cube::state;
  struct side {
    std::vector<state> level;
    std::unordered_set<std::uint64_t> seen;
  };
  side own{{p.root()}, {p.key(p.root())}};
  side other{{p.reversible_goal()}, {p.key(p.reversible_goal())}};
  for (std::size_t moves = 1;; ++moves) {
    if (own.seen.size() > other.seen.size()) std::swap(own, other);
    for (const state& parent : std::exchange(own.level, {})) {
      for (const int move : p.candidates(parent)) {
        state child = parent;
        p.apply(child, move);
        if (other.seen.contains(p.key(child))) return moves;
        if (own.seen.insert(p.key(child)).second) own.level.push_back(child);
      }
    }
  }
}

template <backtrack::problem P>
void fewest_moves(const std::string& name, const std::string& answer) {
  static const P p;
  race(name, answer,
       {{"recursion", [] { return breadth_first_by_hand(p); }},
        {"backtrack", [] { return backtrack::shortest(p).path.size(); }}});
}

/// A full binary tree without solutions, whose nodes cost next to nothing.
struct cheap_nodes {
  static int root() { return 0; }
  static auto candidates(int depth) { return backtrack::integers(0, depth < 24 ? 2 : 0); }
  static bool feasible(int /*depth*/, int /*move*/) { return true; }
  static void apply(int& depth, int /*move*/) { ++depth; }
  static bool is_solution(int /*depth*/) { return false; }
};

/// Its counter `late` is by how many milliseconds 99 calls in 100 overrun at most.
void in_frames(benchmark::State& state) {
  const std::chrono::duration<double, std::milli> frame{2};
  std::vector<double> overruns;
  while (state.KeepRunning()) {
    for (backtrack::resumable search{cheap_nodes{}};;) {
      const auto start = std::chrono::steady_clock::now();
      if (search.next({.time_limit = frame}).complete()) break;
      overruns.push_back((std::chrono::steady_clock::now() - start - frame).count());
    }
  }
  std::ranges::sort(overruns);
  state.counters["late"] = overruns.at(overruns.size() * 99 / 100);
  state.SetLabel("1");
}

const bool registered = [] {
  fewest_moves<models::klotski>("Klotski", "116");
  fewest_moves<models::sokoban>("Sokoban", "");
  fewest_moves<models::word_ladder>("word ladder", "");
  fewest_moves<models::maze>("maze", "");
  race("cube", "9",
       {{"recursion", [] { return from_both_ends_by_hand({}); }},
        {"backtrack", [] { return backtrack::shortest(models::pocket_cube{}).path.size(); }}});
  const models::keyed_colourings grid{11};
  race("weights", "",
       {counting(grid, "count"),
        {"backtrack", [=] {
           return backtrack::weighted_count(grid, [](unsigned /*colour*/) { return 1; }).value;
         }}});
  race("frames", "1",
       {{"one go", [] { return backtrack::first(cheap_nodes{}).complete() ? 1 : 0; }}});
  benchmark::RegisterBenchmark("frames/backtrack", in_frames)->UseRealTime();
  return true;
}();

}  // namespace
}  // namespace races
