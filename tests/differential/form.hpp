// A question and its answer in plain values, whatever the type of the problem.
#pragma once

#include <atomic>
#include <backtrack/big_count.hpp>
#include <backtrack/detail/search/overrides.hpp>
#include <backtrack/result.hpp>
#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <stop_token>
#include <thread>
#include <vector>

#include "graph.hpp"

namespace differential {

/// A node of the search tree.
struct place {
  std::uint32_t vertex;
  std::uint32_t walk;  ///< a hash of the moves that led there

  auto operator<=>(const place&) const = default;
};

/// Some are negative.
inline int weight_of(place at) { return static_cast<int>(at.walk % 100) - 30; }

inline int group_of(place at) { return static_cast<int>(at.walk % 7) - 3; }

/// Those up to `maximize` take a shard.
enum class question {
  count,
  sum,
  count_by,
  count_by_depth,
  reduce,
  for_each,
  first,
  minimize,
  maximize,
  sample,
  shortest,
  weighted_count,
  resumable,
  beam,
  best_first,
  restarts
};

struct query {
  question asked = question::count;
  backtrack::options settings{};
  std::optional<int> better_than{};
  bool watches_improvements = false;
  bool lowest = true;  ///< which cost is best
  std::size_t width = 1;
  bool widen = true;
  double gap = 0;
  std::size_t draws = 0;
  std::optional<std::size_t> consumer_takes{};  ///< after these, it returns false
};

struct answer {
  backtrack::outcome why{};
  backtrack::statistics stats{};
  backtrack::big_count total{};
  std::vector<place> states{};
  backtrack::path path{};
  std::vector<place> improvements{};
  std::map<int, backtrack::big_count> table{};
  std::optional<int> bound{};
};

/// What the problems of one run share. It may stop the run, and shuffles its threads.
struct world {
  const graph& shape;
  backtrack::detail::overrides overrides{};
  std::uint64_t stop_at_call = 0;
  std::stop_source stop{};
  std::atomic<std::uint64_t> calls{0};

  void note_call() {
    const std::uint64_t call = calls.fetch_add(1, std::memory_order_relaxed) + 1;
    if (call == stop_at_call) stop.request_stop();
    if (overrides.force_threads && call % 97 == 0) std::this_thread::yield();
  }
};

/// One way to write the walks as a problem. All that agree in `extends` have the same tree.
struct form {
  const char* name;
  bool extends;
  bool keyed;
  bool suits_lanes;
  int direction;  ///< of its strategies: -1 to minimize, 1 to maximize, or 0 for none
  bool has_bound;
  bool can_restart;
  bool weighs_and_pauses;  ///< only some do, to keep the test quick to compile
  answer (*ask)(world&, const query&);
  std::unique_ptr<graph> (*draw_model)(chooser&) = nullptr;  ///< if it brings a tree of its own
};

// Several files, so that they compile side by side.
std::vector<form> scalar_forms();
std::vector<form> mask_forms();
form model_form();

}  // namespace differential
