#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <iterator>
#include <memory>
#include <new>
#include <optional>
#include <utility>
#include <vector>

#include "backtrack/detail/layers/layered_count.hpp"
#include "backtrack/detail/parallel/slice_sizer.hpp"
#include "backtrack/detail/parallel/stop_monitor.hpp"
#include "backtrack/detail/parallel/thread_pool.hpp"
#include "backtrack/detail/search/limited_memory.hpp"

namespace backtrack::detail {

/// Goes through the layers. Wherever it halts or gives way to the walker, it throws
/// `search_halted`.
class layer_loop {
 public:
  layer_loop(question& asked, const any_layered_count& source, const stop_monitor& monitor,
             std::uint64_t nodes_before)
      : question_{asked}, source_{source}, monitor_{monitor}, nodes{nodes_before} {
    // The children of a round take a small share of the memory, and so does a block.
    const std::size_t bytes = own_limits_.memory_limit();
    threads_ = std::clamp<std::size_t>(thread_pool::threads_for(asked.settings), 1,
                                       is_forced_ ? open_end : 1 + (bytes >> 22));
    const std::size_t children = bytes / 16 / threads_ / source.kind.bytes_per_child + 1;
    most_steps_ = std::min<std::size_t>(children / 4 + 1, threads_ > 1 ? 8192 : 2048);
    plan_.most_candidates = std::clamp<std::size_t>(children, 16, 1 << 16);
    plan_.block_bits = std::min<std::size_t>(static_cast<unsigned>(std::bit_width(children / 16)),
                                             is_forced_ ? 1 : 10);
    own_limits_.claim_memory(bytes / 16);
    parts_.push_back(source.make_part(plan_, threads_));
  }

  layer_answer count() {
    begin_layer(0, 1);
    parts_.front()->add_root();
    end_layer(0);
    while (!open_.empty()) make_layer();
    return sum_of_parts();
  }

 private:
  /// What is still to be expanded of a layer, last first.
  struct open_layer {
    layer blocks;
    std::size_t depth;
  };

  /// Expands the deepest open layer, or as much of it as has room for its children.
  void make_layer() {
    const std::size_t depth = open_.back().depth + 1;
    layer& parents = open_.back().blocks;
    if (depth > deepest_allowed_) throw search_halted{};
    const std::size_t width = std::max<std::size_t>(width_, 1);
    begin_layer(depth, std::min(width, parents.size() << plan_.block_bits));
    const std::size_t reserve = own_limits_.memory_left() / 8;
    do {
      run_round(parents);
    } while (!parents.empty() && has_room(reserve));
    if (parents.empty()) {
      open_.pop_back();
    } else {
      has_split_ = true;
      ++question_.overridden.splits_of_layers;
    }
    end_layer(depth);
    if (!has_split_ && keys_recur()) throw search_halted{};
  }

  void begin_layer(std::size_t depth, std::size_t parents) {
    const bool is_wide = parents >= (is_forced_ ? 2 : 2048);
    if (is_wide && parts_.size() < threads_) {
      threads_ = pool_.start(threads_);
      while (parts_.size() < threads_) parts_.push_back(source_.make_part(plan_, threads_));
    }
    plan_.parts = is_wide ? threads_ : 1;
    question_.overridden.shared_layers += plan_.parts > 1 ? 1 : 0;
    plan_.solution_index = source_.kind.is_by_depth ? depth : 0;
    plan_.is_too_deep = depth > question_.limits.depth_limit();
    // An index that starts too large would take the room of the states.
    const std::size_t expected_keys = std::min((parents + parents / 4) / plan_.parts + 1,
                                               own_limits_.memory_left() / 64 / plan_.parts + 1);
    for (const auto& part : parts_) {
      if (part->solutions.size() <= plan_.solution_index)
        part->solutions.resize(plan_.solution_index + 1);
    }
    for_each_part(plan_.parts, [&](std::size_t i) { parts_[i]->index.reset(expected_keys); });
  }

  /// The parts' blocks alternate, so that each finds some of its own in every round.
  void end_layer(std::size_t depth) {
    std::size_t most_blocks = 0;
    for (const auto& part : parts_) {
      part->forget_keys();
      most_blocks = std::max(most_blocks, part->blocks.size());
    }
    layer made;
    for (std::size_t place = 0; place < most_blocks; ++place) {
      for (std::size_t owner = 0; owner < parts_.size(); ++owner) {
        if (place < parts_[owner]->blocks.size())
          made.emplace_back(std::move(parts_[owner]->blocks[place]))->owner = owner;
      }
    }
    width_ = 0;
    for (const auto& part : parts_) {
      part->blocks.clear();
      width_ += std::exchange(part->size, 0);
    }
    states_ += width_;
    std::ranges::reverse(made);
    if (!made.empty()) open_.push_back({std::move(made), depth});
  }

  void run_round(layer& parents) {
    const clock::time_point start = clock::now();
    plan_.steps = std::min(most_steps_, static_cast<std::size_t>(std::min(
                                            sizer_.steps(), question_.overridden.most_steps)));
    plan_.most_nodes = question_.settings.node_limit.value_or(unlimited) - nodes;
    const bool has_nodes_for_all =
        plan_.most_nodes / plan_.parts > plan_.steps + plan_.most_candidates;
    const std::size_t makers = has_nodes_for_all ? plan_.parts : 1;
    const std::size_t in_use =
        std::min(parents.size(), makers * ((plan_.steps >> plan_.block_bits) + 2));
    for_each_part(makers, [&](std::size_t i) {
      for (std::size_t place = 0; place < in_use; ++place) {
        layer_block& next = *parents[parents.size() - 1 - place];
        if (next.owner % makers == i) parts_[i]->expand(next);
      }
    });
    std::size_t steps = 0;
    for (const auto& part : parts_) steps = std::max(steps, part->steps);
    const bool is_too_deep = note_round();
    for_each_part(plan_.parts, [&](std::size_t i) {
      for (std::size_t maker = 0; maker < makers; ++maker)
        parts_[i]->merge(*parts_[(i + maker) % makers], i);
    });
    const auto is_done = [](const auto& block) { return block->expanded == block->size; };
    parents.erase(
        std::remove_if(parents.end() - static_cast<std::ptrdiff_t>(in_use), parents.end(), is_done),
        parents.end());
    if (is_too_deep) parents.clear();
    const clock::time_point now = clock::now();
    if (steps >= plan_.steps || now - start > slice_sizer::usual_slice)
      sizer_.learn({.steps = static_cast<std::int64_t>(steps)}, now - start);
    monitor_.check_time_limit(now);
    report_progress();
  }

  void for_each_part(std::size_t parts, const std::function<void(std::size_t)>& step) {
    if (parts == 1) return step(0);
    question_.overridden.slices_on_other_threads += pool_.run(parts, step, true);
    throw_if_halted(own_limits_);
  }

  /// Counts the nodes of a round, and returns whether it has met one beyond the depth limit.
  bool note_round() {
    bool is_too_deep = false;
    bool must_end = question_.limits.halted();
    for (const auto& part : parts_) {
      part->steps = 0;
      nodes += std::exchange(part->nodes, 0);
      const layer_obstacle met = std::exchange(part->obstacle, layer_obstacle::none);
      if (met == layer_obstacle::node_limit) question_.limits.halt(outcome::node_limit);
      is_too_deep |= met == layer_obstacle::depth_limit;
      must_end |= met != layer_obstacle::none && met != layer_obstacle::depth_limit;
    }
    if (must_end) throw search_halted{};
    leaves_out_nodes_ |= is_too_deep;
    return is_too_deep;
  }

  /// Whether the layer under way can take the children of another round, and leave `reserve`.
  bool has_room(std::size_t reserve) const {
    std::size_t states = 0;
    for (std::size_t i = 0; i < plan_.parts; ++i) {
      const layer_part& part = *parts_[i];
      const std::size_t width = part.blocks.empty() ? 1 : part.blocks.back()->totals.width();
      const std::size_t more = most_steps_ + (std::size_t{1} << plan_.block_bits);
      reserve += more * (source_.kind.bytes_per_state + (width + 1) * sizeof(std::uint64_t));
      if (part.size + more > part.index.room()) reserve += key_index::bytes_for(part.size + 1);
      states += part.size;
    }
    // The walker holds few states, so it takes over where their heap might be too much.
    if (source_.kind.may_use_heap && states > most_states_on_heap) throw search_halted{};
    return own_limits_.memory_left() > reserve &&
           states < std::min(key_index::most_keys / 2, question_.overridden.most_states_in_a_layer);
  }

  /// Whether so many keys have been in several layers that a cache of all depths is quicker.
  bool keys_recur() {
    if (states_ < next_look_ || question_.settings.depth_limit) return false;
    next_look_ = states_ + states_ / 8;
    distinct_keys all;
    for (const auto& part : parts_) all.merge(part->seen);
    return static_cast<double>(states_) > 1.5 * all.estimate();
  }

  void report_progress() {
    if (!question_.settings.on_progress || monitor_.elapsed() - last_report_ < progress_interval)
      return;
    question_.settings.on_progress({nodes, question_.solutions, monitor_.elapsed()});
    last_report_ = monitor_.elapsed();
  }

  layer_answer sum_of_parts() {
    layer_answer found{.totals = {}, .leaves_out_nodes = leaves_out_nodes_};
    wide_totals& all = parts_.front()->solutions;
    for (const auto& part : parts_) {
      found.solutions = saturating_add(found.solutions, part->solution_paths);
      for (std::size_t i = 0; &part->solutions != &all && i < part->solutions.size(); ++i)
        all.add(i, part->solutions[i]);
    }
    for (std::size_t i = 0; i < all.size(); ++i) {
      const big_count& total = found.totals.emplace_back(value_of(all[i]));
      if (source_.kind.has_weights) continue;
      found.solutions = saturating_add(
          found.solutions, total < unlimited ? static_cast<std::uint64_t>(total) : unlimited);
    }
    while (source_.kind.is_by_depth && !found.totals.empty() && found.totals.back().is_zero())
      found.totals.pop_back();
    if (last_report_ > seconds{0})
      question_.settings.on_progress({nodes, found.solutions, monitor_.elapsed(), 1, seconds{0}});
    return found;
  }

  static constexpr std::size_t most_states_on_heap = 1 << 19;

  question& question_;
  const any_layered_count& source_;
  const stop_monitor& monitor_;

 public:
  std::uint64_t nodes;

 private:
  const bool is_forced_ = question_.overridden.force_layers;
  /// Far below all that the walker has seen, the tree may well be endless.
  const std::size_t deepest_allowed_ = 4 * question_.deepest + 256;

  /// Its end is not that of the call.
  shared_limits own_limits_{options{.memory_limit = question_.limits.memory_left()}};
  limited_memory memory_{own_limits_};
  layer_plan plan_{question_.limits, memory_};
  std::size_t threads_ = 1;
  std::size_t most_steps_ = 0;
  slice_sizer sizer_{16};

  std::vector<std::unique_ptr<layer_part>> parts_;
  std::vector<open_layer> open_;  ///< more than one after a split
  std::size_t width_ = 0;         ///< of the latest layer
  bool has_split_ = false;
  std::uint64_t states_ = 0;  ///< in all layers
  std::uint64_t next_look_ = 256;
  bool leaves_out_nodes_ = false;
  seconds last_report_{};
  thread_pool pool_{question_.limits};
};

/// Layers start afresh, so they wait for a small search to end, and longer if the walker has come
/// back to the top of the tree. While it mostly goes down they would be thin, or have no end.
BACKTRACK_COMPILED std::uint64_t any_layered_count::nodes_when_due(const path& here) const {
  if (question_.overridden.force_layers) return 2;
  const bool has_come_far = here.size() < 2 || here[0] > 0 || here[1] > 0;
  return std::max<std::uint64_t>(has_come_far && !here.empty() ? 32768 : 8192,
                                 16 * question_.deepest);
}

BACKTRACK_COMPILED std::uint64_t any_layered_count::run(const stop_monitor& monitor,
                                                        std::uint64_t nodes) {
  if (nodes < 16 * question_.deepest && !question_.overridden.force_layers) return nodes;
  if (question_.limits.memory_left() < question_.limits.memory_limit() / 8 * 7)
    question_.cache->release();
  layer_loop loop{question_, *this, monitor, nodes};
  try {
    found = loop.count();
    question_.is_answered = true;
  } catch (const search_halted&) {   // NOLINT(bugprone-empty-catch): the walker goes on, if it may
  } catch (const std::bad_alloc&) {  // NOLINT(bugprone-empty-catch): it needs less memory
  }
  question_.overridden.nodes_in_layers += loop.nodes - nodes;
  question_.overridden.answered_by_layers = found.has_value();
  return loop.nodes;
}

}  // namespace backtrack::detail
