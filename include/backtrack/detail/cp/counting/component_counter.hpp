// Counts the solutions of a component: the sum, over the branches on its first variable, of the
// product of the components that each leaves. It keeps its own stack, and a cache of what it has
// counted.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <utility>
#include <vector>
#include "backtrack/detail/cp/counting/arithmetic_circuit.hpp"
#include "backtrack/detail/cp/counting/component_cache.hpp"
#include "backtrack/detail/cp/counting/counting_state.hpp"

namespace backtrack::cp::detail {

class component_counter {
  using gate_id = arithmetic_circuit::gate_id;

 public:
  struct tally {
    big_count count;
    gate_id gate = arithmetic_circuit::zero;
  };

  /// The `circuit` learns the values of the variables that are `shown`.
  component_counter(counting_state& state, arithmetic_circuit& circuit, std::vector<bool> shown,
                    shared_limits& memory)
      : state_{state},
        circuit_{circuit},
        shown_{std::move(shown)},
        memory_{memory},
        stack_memory_{memory},
        cache_{memory} {}

  /// The variables above it are decided, or it is a half of one.
  void start(const branches& component, bool is_half) {
    result_ = {};
    enter(component, is_half);
  }

  bool is_counting() const { return depth_ > 0; }
  tally& result() { return result_; }

  /// Takes one branch, and all that then needs no further one. It may throw `search_halted`.
  void step() {
    if (nodes % std::max<std::size_t>(1024, frames_.size()) == 0) charge_stack();
    ++nodes;
    ++uncached_nodes;
    frame& top = frames_[depth_ - 1];
    top.next_component = 0;
    top.is_alive = state_.enter_next(top.loop);
    throw_if_halted(state_.domains());
    top.is_in_branch = true;
    while (depth_ > 0 && frames_[depth_ - 1].is_in_branch) go_on(frames_[depth_ - 1]);
  }

  /// The solutions that it is sure of so far.
  big_count found() const {
    big_count below = depth_ == 0 ? result_.count : 0;
    for (std::size_t i = depth_; i-- > 0;) {
      const frame& own = frames_[i];
      if (!own.is_in_branch || own.next_component < state_.components(own.loop).size()) below = 0;
      if (own.next_component > 1 && !below.is_zero()) below *= own.product.count;
      below += own.sum.count;
    }
    return below;
  }

  void forget() { cache_.release(); }

  std::uint64_t nodes = 0;
  double uncached_nodes = 0;        ///< what it would have taken without the cache
  std::uint64_t largest_count = 0;  ///< of a component, as far as that fits
  std::uint64_t hits = 0;
  std::uint64_t splits = 0;

 private:
  struct frame {
    branches loop{};
    bool is_in_branch = false;
    bool is_alive = false;
    bool has_key = false;
    std::size_t next_component = 0;
    tally sum;      ///< of the branches that are done
    tally product;  ///< of the components of this one that are
    component_cache::key key{};
    std::uint64_t nodes_before = 0;
    double uncached_nodes_before = 0;
  };

  BACKTRACK_INLINE void enter(const branches& component, bool is_half) {
    const store& s = state_.domains();
    const variable_id id = component.id;
    if (state_.is_free(id) && id != 0) {
      if (state_.graph().is_projected[id]) return deliver(unit_, arithmetic_circuit::one);
      if (!circuit_.is_recording()) return deliver(big_count{s.size(id)}, arithmetic_circuit::zero);
    }
    const bool has_key = !is_half && state_.needs_key(id);
    if (has_key && recall(id)) return;
    if (depth_ == frames_.size()) frames_.emplace_back();
    frame& made = frames_[depth_++];
    made.loop = component;
    made.is_in_branch = false;
    made.has_key = has_key;
    made.sum = {};
    if (has_key) std::swap(made.key, key_);
    made.nodes_before = nodes;
    made.uncached_nodes_before = uncached_nodes;
  }

  BACKTRACK_INLINE bool recall(variable_id id) {
    if (!state_.write_key(id, key_.key)) {
      deliver(big_count{}, arithmetic_circuit::zero);
      return true;
    }
    key_.hash = component_hash{}(key_.key, 0);
    return cache_.find(key_, [this](const counted_component& known) {
      ++hits;
      uncached_nodes += known.uncached_nodes;
      deliver(known.count, known.gate);
      return true;
    });
  }

  /// The count of a component goes to the branch that has left it.
  BACKTRACK_INLINE void deliver(const big_count& count, gate_id gate) {
    if (depth_ == 0) {
      result_ = {count, gate};
      return;
    }
    frame& own = frames_[depth_ - 1];
    if (count.is_zero()) {
      own.is_alive = false;
    } else if (own.next_component == 1) {
      own.product.count = count;
      own.product.gate = gate;
    } else {
      ++splits;
      own.product.count *= count;
      own.product.gate = circuit_.product(own.product.count, own.product.gate, gate);
      note_size(own.product.count);
    }
  }

  /// Enters the next component of a branch, or ends the branch.
  BACKTRACK_INLINE void go_on(frame& own) {
    const std::span<const variable_id> components = state_.components(own.loop);
    if (own.is_alive && own.next_component < components.size())
      return enter({components[own.next_component++], own.loop.is_truncated}, own.loop.is_half);
    const variable_id id = own.loop.id;
    if (own.is_alive) {
      if (components.empty()) own.product = {1, arithmetic_circuit::one};
      own.sum.count += own.product.count;
      if (circuit_.is_recording())
        own.sum.gate = circuit_.sum(own.sum.count, own.sum.gate, own.product.gate,
                                    shown_[id] && !own.loop.is_half ? id : 0, own.loop.value);
    }
    state_.leave(own.loop);
    own.is_in_branch = false;
    if (own.loop.is_last || (own.is_alive && state_.graph().is_projected[id])) finish(own);
  }

  void finish(frame& done) {
    --depth_;
    note_size(done.sum.count);
    deliver(done.sum.count, done.sum.gate);
    if (heap_bytes_of_count(done.product.count) > 256) big_count{}.swap(done.product.count);
    big_count count;
    count.swap(done.sum.count);
    if (!done.has_key) return;
    const std::size_t key_bytes =
        done.key.key.size() > std::string{}.capacity() ? done.key.key.size() + 24 : 0;
    const auto saved =
        static_cast<float>(std::min(uncached_nodes - done.uncached_nodes_before, 1e12));
    cache_.insert(component_cache::key{done.key},
                  {std::move(count), done.sum.gate, saved, key_bytes}, nodes - done.nodes_before);
  }

  void note_size(const big_count& count) {
    largest_count = std::max<std::uint64_t>(
        largest_count, count.backend().size() > 1 ? UINT64_MAX : *count.backend().limbs());
  }

  /// The cache makes way for it.
  void charge_stack() {
    std::size_t bytes = frames_.capacity() * sizeof(frame) + state_.domains().heap_bytes();
    for (const frame& each : frames_)
      bytes += heap_bytes_of_count(each.sum.count) + heap_bytes_of_count(each.product.count) +
               each.key.key.capacity();
    if (!stack_memory_.resize(bytes) && !(cache_.release() && stack_memory_.resize(bytes)))
      memory_.run_out_of_memory();
  }

  counting_state& state_;
  arithmetic_circuit& circuit_;
  std::vector<bool> shown_;
  shared_limits& memory_;
  backtrack::detail::memory_claim stack_memory_;
  component_cache cache_;
  component_cache::key key_{};  ///< the latest
  std::vector<frame> frames_;
  std::size_t depth_ = 0;  ///< how many of those are in use
  tally result_;
  const big_count unit_ = 1;
};

}  // namespace backtrack::cp::detail
