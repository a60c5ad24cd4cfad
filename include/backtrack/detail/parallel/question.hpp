// All that the runner knows of a question, and of the workers that answer it. None of it depends on
// the problem's type. Unless it says otherwise, a member runs under the runner's lock.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>

#include "backtrack/detail/engines/tree_cursor.hpp"
#include "backtrack/detail/engines/visitor.hpp"
#include "backtrack/detail/parallel/stop_monitor.hpp"
#include "backtrack/detail/search/limits.hpp"
#include "backtrack/detail/search/overrides.hpp"
#include "backtrack/detail/search/shared_cache.hpp"
#include "backtrack/detail/search/snapshot.hpp"
#include "backtrack/detail/support/make_derived.hpp"
#include "backtrack/options.hpp"

namespace backtrack::detail {

/// One thread's walker and visitor. It has its cache lines to itself.
class alignas(64) worker {
 public:
  virtual ~worker() = default;

  // These are the walker's. A worker that shares no pieces always has the whole tree left.
  virtual void begin(const piece& /*work*/) {}
  virtual void clear() = 0;
  virtual void locate(position& here) const { here = {}; }
  virtual void narrow(std::size_t /*depth*/, std::size_t /*end*/) {}

  /// Learns what the others have found, before a slice that starts at `from`.
  virtual void prepare(const path& /*from*/) {}

  /// Runs without the lock, and so must not touch the question's answer.
  virtual time_slice advance(budget given) = 0;

  /// Hands the question what was found in the slice that started at `from`.
  virtual void publish(const path& from) = 0;
};

/// An answer that can be stored in a checkpoint, or sent to another rank.
class mergeable_answer {
 public:
  virtual partial_result save() const = 0;

  /// Takes in what was found in another part of the tree.
  virtual void merge(const partial_result& found) = 0;

  /// `save().best`, without the cost of the rest.
  virtual std::optional<path> best_so_far() const { return std::nullopt; }

  /// Adds whatever else, apart from the tree, the two sides must have in common.
  virtual void identify(fingerprint_hash& /*hash*/) const {}

 protected:
  ~mergeable_answer() = default;
};

/// States on their way from the workers to a function of the user's.
class delivery_queue {
 public:
  /// Called before other threads start.
  virtual void expect_threads(std::size_t /*threads*/) {}

  /// Whether a worker may produce more. One is at the front if no work precedes it.
  virtual bool has_room(bool at_front) const = 0;

  /// Sets aside what is ready, given where the first open piece starts, if any. Says whether there
  /// is something. `deliver` then passes it on, on the calling thread and without the lock.
  virtual bool collect(const path* front) = 0;
  virtual void deliver() = 0;

 protected:
  ~delivery_queue() = default;
};

/// A search that may answer in the walker's place, once that has had a look at the whole tree.
class alternative_search {
 public:
  /// The walker's nodes at which it wants its turn. It is asked again once the walker has that
  /// many and stands `here`, and may then name more.
  virtual std::uint64_t nodes_when_due(const path& here) const = 0;

  /// Has the calling thread until it has answered, is halted, or gives way to the walker. Returns
  /// `nodes` with its own added.
  virtual std::uint64_t run(const stop_monitor& monitor, std::uint64_t nodes) = 0;

 protected:
  ~alternative_search() = default;
};

/// What tells a problem from another, apart from its tree.
struct problem_identity {
  std::optional<std::uint64_t> data{};  ///< its `checkpoint_identity`
  bool covers_all_data = false;         ///< so that no label is needed
  /// An address in the program or shared library that has its code. It is null if all the code is
  /// the library's, whose trees are the same in every build.
  const void* code = nullptr;
};

/// How the runner's threads share a search.
enum class sharing {
  pieces,     ///< they split the tree, so its size tells the progress
  portfolio,  ///< each searches all of it in its own way, until the question wants no more
  none        ///< there is one worker, on the calling thread
};

struct question_traits {
  const char* name = "";
  detail::sharing sharing = sharing::pieces;
  std::size_t most_threads = SIZE_MAX;  ///< that it has work for
  bool follows_order = false;           ///< its answer depends on the search order
  bool has_lanes = false;               ///< it takes engine::simd
  bool probes = false;                  ///< its lanes only look for something of interest
  bool counts_solutions = true;         ///< its workers keep to the solution limit
  bool takes_shards = true;
  bool is_strategy = false;       ///< so its caller expects a partial answer
  bool survives_circles = false;  ///< its caller asks `shortest` if moves run in one
  bool calls_user = false;        ///< its answer depends on a function that the caller has given
  bool overcounted_in_format_1 = false;  ///< release 1.0 could count too much in its shards
  double gap = 0;  ///< between cost and bound, as a share of the cost, at which a strategy stops
  const char* objection = nullptr;  ///< to an argument of the call
};

/// What one call of the library asks of the tree, and the answer so far.
class question {
 public:
  BACKTRACK_NOINLINE question(const options& chosen, const question_traits& kind, overrides* given)
      : settings{chosen}, traits{kind}, overridden{given != nullptr ? *given : defaults_} {}
  virtual ~question() = default;

  /// Comes first, once the limits hold. It may throw `search_halted`.
  virtual void start() {}

  /// For a further thread.
  virtual std::unique_ptr<worker> make_worker() = 0;

  /// Needs no lock.
  virtual std::unique_ptr<tree_cursor> make_cursor() = 0;

  virtual problem_identity identify_problem() const = 0;

  /// Whether work that starts at `from` can still change the answer. Nothing later can if not.
  virtual bool wants(const path& /*from*/) const { return !is_answered; }

  /// Whether the depth limit has left out a node that could change the answer.
  virtual bool is_depth_limited() const = 0;

  /// Whether a key repeats on the way to `place`, where the stack has outgrown the memory.
  virtual bool repeats_key(const path& /*place*/) const { return false; }

  /// A cost that a search beside the walker has proved that no solution beats. Ranks exchange it.
  virtual std::optional<std::int64_t> shared_bound() const { return std::nullopt; }
  virtual void share_bound(std::int64_t /*bound*/) {}

  /// For progress, on the calling thread and without the lock.
  virtual void add_costs(progress& /*now*/) const {}

  bool keeps_order() const { return traits.follows_order && settings.ordered; }

  /// For the calling thread, once no piece is open.
  void deliver_all() const {
    if (deliveries != nullptr && deliveries->collect(nullptr)) deliveries->deliver();
  }

  const options& settings;
  const question_traits traits;
  overrides& overridden;
  int rank = 0;  ///< under MPI
  std::uint64_t solutions = 0;
  std::size_t deepest = 0;        ///< that a walker has been, if the problem has a key
  bool is_answered = false;       ///< by a search other than the walker
  bool runs_in_a_circle = false;  ///< known once the memory has run out

  // The parts that only some questions have.
  mergeable_answer* mergeable = nullptr;
  delivery_queue* deliveries = nullptr;
  shared_cache* cache = nullptr;
  alternative_search* alternative = nullptr;

  shared_limits limits{settings};

 private:
  overrides defaults_;
};

}  // namespace backtrack::detail
