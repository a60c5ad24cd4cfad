// The two loops in which a count by layers spends its time.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <memory_resource>
#include <optional>
#include <type_traits>
#include <utility>
#include <vector>

#include "backtrack/detail/layers/layer_part.hpp"
#include "backtrack/detail/problem/candidates.hpp"
#include "backtrack/detail/tables/transposition_table.hpp"

namespace backtrack::detail {

/// In the place of a function that gives each move an integer weight.
struct no_weights {};

/// Layers copy every state, and keep it in main memory. A problem that has `undo` for a state on
/// the heap has said that this is dear.
template <class P>
concept suits_layers = has_key<P> && sizeof(state_t<P>) <= 256 &&
                       (std::is_trivially_copyable_v<state_t<P>> || !has_undo<P>);

template <suits_layers P, std::destructible Weight>
class typed_part final : public layer_part {
  using state = state_t<P>;
  using key = key_t<P>;
  static constexpr bool has_weights = !std::same_as<Weight, no_weights>;

  /// With weights, a total no longer says how many paths there are.
  struct weighing {
    int128 weight;
    std::uint64_t paths;
  };

  struct stored_state {
    state value;
    [[no_unique_address]] std::conditional_t<has_weights, std::uint64_t, unknown> paths;
  };

  struct stored_key {
    key value;
  };

  struct block final : layer_block {
    block(const layer_plan& plan, std::size_t width)
        : layer_block{{std::size_t{1} << plan.block_bits, width, plan.memory}},
          states{&plan.memory},
          keys{&plan.memory} {
      states.reserve(totals.size());
      keys.reserve(totals.size());
    }

    std::pmr::vector<stored_state> states;
    std::pmr::vector<stored_key> keys;
  };

  /// What a child takes from its parent and its move.
  struct inheritance {
    wide_number total;
    [[no_unique_address]] std::conditional_t<has_weights, weighing, unknown> move;
  };

  struct child {
    std::uint64_t hash;
    inheritance from;
    state value;
    key name;
  };

  /// Its items outlive a round, so that states on the heap keep their capacity.
  struct alignas(64) outbox {
    std::vector<child> items;
    std::size_t size = 0;
  };

 public:
  static constexpr std::size_t bytes_per_state = sizeof(stored_state) + sizeof(stored_key);
  static constexpr std::size_t bytes_per_child = sizeof(child);

  typed_part(const P& p, const Weight& weight, const layer_plan& shared, std::size_t most_parts)
      : layer_part{shared}, problem_{p}, weight_{weight}, outboxes_(most_parts) {}

  void add_root() override {
    static constexpr std::uint64_t one = 1;
    inheritance start{{&one, 1}, {}};
    if constexpr (has_weights) start.move = {1, 1};
    arrive(problem_.root(), start);
    merge(*this, 0);
  }

  BACKTRACK_FLATTEN void expand(layer_block& any_parents) override {
    auto& parents = static_cast<block&>(any_parents);
    while (parents.expanded < parents.size && steps < plan.steps &&
           obstacle == layer_obstacle::none) {
      const std::size_t i = parents.expanded++;
      obstacle = expand(parents.states[i], parents.totals[i]);
    }
  }

  BACKTRACK_FLATTEN void merge(layer_part& from, std::size_t own) override {
    outbox& box = static_cast<typed_part&>(from).outboxes_[own];
    const std::size_t count = std::exchange(box.size, 0);
    if (size + count > index.room()) grow_index(size + count);
    // The slot is fetched first, and then what it leads to.
    constexpr std::size_t ahead = 12;
    const child* const children = box.items.data();
    for (std::size_t i = 0; i < count; ++i) {
      if (&from != this && i + 8 * ahead < count) {  // these are in another core's cache
        prefetch_address(children + i + 8 * ahead);
        prefetch_address(children[i + 3 * ahead].from.total.data());
      }
      if (i + 2 * ahead < count) index.prefetch(children[i + 2 * ahead].hash);
      if (i + ahead < count && size > fits_the_cache) prefetch(children[i + ahead].hash);
      insert(children[i]);
    }
  }

  void forget_keys() override {
    for (const auto& each : blocks)
      static_cast<block&>(*each).keys = std::pmr::vector<stored_key>{&plan.memory};
  }

 private:
  static constexpr std::size_t fits_the_cache = 1 << 15;

  layer_obstacle expand(const stored_state& parent, wide_number total) {
    const P& p = problem_;
    candidate_list<P> list{p, parent.value};
    const std::size_t last_step = ++steps + plan.most_candidates;
    for (auto at = list.load(); list.has_move(at); list.advance(at)) {
      if (++steps > last_step) return layer_obstacle::too_many_candidates;
      if (plan.limits.halted()) return layer_obstacle::halted;
      const move_t<P> move = list.move(at);
      if (!p.feasible(parent.value, move)) continue;
      decltype(auto) next = copy_of(parent.value);
      if (!try_apply(p, next, move)) continue;
      if (plan.is_too_deep) return layer_obstacle::depth_limit;
      if (nodes == plan.most_nodes) return layer_obstacle::node_limit;
      ++nodes;
      inheritance from{total, {}};
      if constexpr (has_weights) from.move = {weight_(move), parent.paths};
      arrive(next, from);
    }
    return layer_obstacle::none;
  }

  decltype(auto) copy_of(const state& parent) {
    if constexpr (std::is_trivially_copyable_v<state>) {
      return state(parent);
    } else {
      return *(latest_ = parent);
    }
  }

  void arrive(const state& here, const inheritance& from) {
    if (problem_.is_solution(here)) {
      add_solution(from);
      if constexpr (!extends_solutions<P>) return;
    }
    key name(problem_.key(here));
    const std::uint64_t hash = key_hasher<P>{}(name, 0);
    // With one part, a branch keeps the next child from waiting for this hash.
    if (plan.parts == 1) return post(outboxes_[0], hash, from, here, std::move(name));
    outbox& box = outboxes_[(hash >> 32 & 0xffff) * plan.parts >> 16];
    if (box.size + 64 < box.items.size()) prefetch_for_writing(&box.items[box.size + 64]);
    post(box, hash, from, here, std::move(name));
  }

  static void post(outbox& box, std::uint64_t hash, const inheritance& from, const state& here,
                   key&& name) {
    if (box.size == box.items.size()) [[unlikely]]
      lengthen(box, {hash, from, here, name});
    child& made = box.items[box.size++];
    made.hash = hash;
    made.from = from;
    made.value = here;
    made.name = std::move(name);
  }

  BACKTRACK_NOINLINE static void lengthen(outbox& box, child&& filler) {
    box.items.push_back(std::move(filler));
  }

  BACKTRACK_NOINLINE void add_solution(inheritance from) {
    add(solutions, plan.solution_index, from);
    if constexpr (has_weights) solution_paths = saturating_add(solution_paths, from.move.paths);
  }

  void add(wide_totals& totals, std::size_t i, const inheritance& from) {
    if constexpr (has_weights) {
      totals.add_multiple(i, from.total, from.move.weight, product_);
    } else {
      totals.add(i, from.total);
    }
  }

  block& block_of(std::uint32_t number) const {
    return static_cast<block&>(*blocks[number >> plan.block_bits]);
  }
  std::size_t place_of(std::uint32_t number) const {
    return number & ((std::size_t{1} << plan.block_bits) - 1);
  }

  void prefetch(std::uint64_t hash) const {
    const std::uint32_t guessed = index.guess(hash);
    const std::uint32_t number = guessed < size ? guessed : 0;
    prefetch_address(block_of(number).keys.data() + place_of(number));
    prefetch_address(block_of(number).totals[place_of(number)].data());
  }

  void insert(const child& made) {
    const std::uint32_t number = index.find_or_add(made.hash, size, [&](std::uint32_t known) {
      return static_cast<bool>(block_of(known).keys[place_of(known)].value == made.name);
    });
    if (number == size) {
      if (place_of(number) == 0) add_block(made.from.total.size());
      block& last = block_of(number);
      last.states.push_back({made.value, {}});
      last.keys.push_back({made.name});
      ++last.size;
      ++size;
      seen.add(made.hash);
    }
    add(block_of(number).totals, place_of(number), made.from);
    if constexpr (has_weights) {
      std::uint64_t& paths = block_of(number).states[place_of(number)].paths;
      paths = saturating_add(paths, made.from.move.paths);
    }
  }

  BACKTRACK_NOINLINE void add_block(std::size_t width) {
    blocks.push_back(make_derived<layer_block, block>(plan, width));
  }

  BACKTRACK_NOINLINE void grow_index(std::size_t keys) {
    index.reset(keys);
    for (std::uint32_t number = 0; number < size && !plan.limits.halted(); ++number) {
      const key& name = block_of(number).keys[place_of(number)].value;
      index.find_or_add(key_hasher<P>{}(name, 0), number, [](std::uint32_t) { return false; });
    }
  }

  const P& problem_;
  const Weight& weight_;
  std::vector<outbox> outboxes_;  ///< by the part that owns the key
  [[no_unique_address]] std::conditional_t<std::is_trivially_copyable_v<state>, unknown,
                                           std::optional<state>> latest_{};
  std::vector<std::uint64_t> product_;
};

}  // namespace backtrack::detail
