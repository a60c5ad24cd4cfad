// One thread's part in making a layer, as far as it doesn't depend on the problem's type.
//
// A layer is made in rounds. First each part expands some states of the layer before, and sorts
// their children by the part that owns each one's key. Then each part merges the children that it
// owns into its blocks.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <memory_resource>
#include <span>
#include <vector>

#include "backtrack/detail/layers/distinct_keys.hpp"
#include "backtrack/detail/layers/key_index.hpp"
#include "backtrack/detail/layers/wide_totals.hpp"
#include "backtrack/detail/search/limits.hpp"
#include "backtrack/detail/support/make_derived.hpp"

namespace backtrack::detail {

/// Some states of one depth, each with the total of the paths that lead to its key.
struct alignas(64) layer_block {
  explicit layer_block(wide_totals zeros) : totals{std::move(zeros)} {}
  virtual ~layer_block() = default;

  wide_totals totals;
  std::size_t owner = 0;  ///< the part that made it, and has it in its core's cache
  std::size_t size = 0;
  std::size_t expanded = 0;  ///< the first so many states
};

using layer = std::vector<std::unique_ptr<layer_block>>;

/// What all parts are told. It changes only between rounds.
struct layer_plan {
  const shared_limits& limits;
  std::pmr::memory_resource& memory;
  std::size_t block_bits = 0;       ///< the logarithm of a block's capacity
  std::size_t most_candidates = 0;  ///< of one state
  std::size_t parts = 1;            ///< that own keys of this layer
  std::size_t solution_index = 0;   ///< of the total to which its solutions are added
  bool is_too_deep = false;         ///< its states lie beyond the depth limit
  std::size_t steps = 0;            ///< after which a part's round ends
  std::uint64_t most_nodes = 0;     ///< of a part's round
};

/// Why a part has ended its round in the middle of a state.
enum class layer_obstacle { none, halted, node_limit, depth_limit, too_many_candidates };

class alignas(64) layer_part {
 public:
  explicit layer_part(const layer_plan& shared) : plan{shared} {}
  virtual ~layer_part() = default;

  /// Makes the layer of the root.
  virtual void add_root() = 0;

  /// Goes on with the states of `parents`, until the round has had its steps.
  virtual void expand(layer_block& parents) = 0;

  /// Takes the children that `from` has made for part number `own`. Their parents still exist.
  virtual void merge(layer_part& from, std::size_t own) = 0;

  /// Frees the keys of the finished layer.
  virtual void forget_keys() = 0;

  const layer_plan& plan;

  // Of this round.
  std::size_t steps = 0;
  std::uint64_t nodes = 0;
  layer_obstacle obstacle = layer_obstacle::none;

  // Of this layer.
  layer blocks;
  std::uint32_t size = 0;
  key_index index{plan.memory};

  // Of the whole search.
  distinct_keys seen;
  wide_totals solutions{0, 1, plan.memory};
  std::uint64_t solution_paths = 0;  ///< as far as they fit; only where moves have weights
};

}  // namespace backtrack::detail
