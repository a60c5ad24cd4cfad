// Counts a model by layers, a round at a time. It propagates nothing and finds no components, but a
// state costs it a tenth of what a node costs the `component_counter`.
#pragma once

#include <algorithm>
#include <cstddef>
#include <map>
#include <memory>
#include <utility>

#include "backtrack/detail/cp/counting/stage_compiler.hpp"
#include "backtrack/detail/layers/typed_part.hpp"
#include "backtrack/detail/search/limited_memory.hpp"

namespace backtrack::cp::detail {

class layer_counter {
 public:
  using status = stage_compiler::status;

  /// It takes half of the `memory` that is left.
  layer_counter(const factor_graph& graph, const counting_plan& plan, std::size_t most_work,
                const shared_limits& limits, shared_limits& memory)
      : variables_{plan.tree.order.size()},
        share_{memory},
        own_limits_{options{.memory_limit = memory.memory_left() / 2}},
        program_{graph, plan, most_work, own_limits_},
        plan_{.limits = limits, .memory = memory_} {
    share_.resize(own_limits_.memory_limit());
    plan_.block_bits = own_limits_.memory_limit() < (4 << 20) ? 4 : 9;
    plan_.most_candidates = SIZE_MAX / 2;
    plan_.steps = 1024;
    plan_.most_nodes = UINT64_MAX;
  }

  /// Until then it uses the factors' residuals.
  bool has_started() const { return part_ != nullptr; }

  /// It refuses once its memory is spent. It may throw `search_halted`.
  status step() {
    try {
      if (has_started()) return run_round();
      const std::size_t before = program_.work();
      const status compiled = program_.step();
      work += 64 + program_.work() - before;
      if (compiled == status::done) start();
      return compiled == status::refused ? compiled : status::working;
    } catch (const search_halted&) {
      if (!own_limits_.halted()) throw;
      return status::refused;
    }
  }

  /// About how many of the walker's nodes a state stands for: one for each path that leads to it,
  /// and for each variable of a stage.
  double gain() const {
    return paths_per_state_ * static_cast<double>(variables_) /
           static_cast<double>(program_.stages.size());
  }

  std::size_t width = 1;   ///< of the latest layer
  std::uint64_t work = 0;  ///< in looks at a domain

  /// Once it is done. They are under the values of the variable that it counts by, or else of the
  /// last, and none is 0.
  std::map<integer, big_count> totals;

 private:
  template <std::size_t Words>
  struct typed {
    frontier_problem<Words> problem;
    backtrack::detail::no_weights weights;
    backtrack::detail::typed_part<frontier_problem<Words>, backtrack::detail::no_weights> part;

    typed(const stage& next, const backtrack::detail::layer_plan& plan)
        : problem{next}, part{problem, weights, plan, 1} {}
  };

  template <std::size_t Words>
  void make_part() {
    if constexpr (Words > 1) {
      if (program_.words < Words) return make_part<Words / 2>();
    }
    const auto made = std::make_shared<typed<Words>>(next_, plan_);
    part_ = {made, &made->part};
  }

  void start() {
    make_part<field_allocator::most_words>();
    part_->solutions.resize(1);
    part_->index.reset(1);
    part_->add_root();
    const auto& [low, high] = program_.stages.back().options;
    endings_ = low;
    for (const option* each : high) {
      if (std::ranges::count(low, each) == 0) endings_.push_back(each);
    }
    begin_layer();
  }

  /// The last stage goes through its parents once for each option.
  void begin_layer() {
    part_->forget_keys();
    parents_ = std::exchange(part_->blocks, {});
    width = std::exchange(part_->size, 0);
    next_block_ = 0;
    next_ = std::move(program_.stages[depth_++]);
    next_.is_last = depth_ == program_.stages.size();
    if (next_.is_last) next_.options = {};
    part_->index.reset(next_.is_last ? 1 : width + width / 4 + 1);
    if (width > 0) paths_per_state_ = mean_total(*parents_[parents_.size() / 2]);
  }

  static double mean_total(const backtrack::detail::layer_block& some) {
    if (some.totals.width() > 1) return 1e18;
    double sum = 0;
    for (std::size_t i = 0; i < some.size; ++i) sum += static_cast<double>(some.totals[i][0]);
    return sum / static_cast<double>(some.size);
  }

  status run_round() {
    if (next_block_ == parents_.size()) return end_pass();
    backtrack::detail::layer_block& block = *parents_[next_block_];
    part_->expand(block);
    part_->merge(*part_, 0);
    work += 4 * std::exchange(part_->steps, 0) + 16 * std::exchange(part_->nodes, 0);
    part_->obstacle = backtrack::detail::layer_obstacle::none;
    throw_if_halted(plan_.limits);
    if (block.expanded < block.size) return status::working;
    block.expanded = 0;
    if (!next_.is_last) parents_[next_block_].reset();
    ++next_block_;
    return status::working;
  }

  status end_pass() {
    if (!next_.is_last) {
      begin_layer();
      return status::working;
    }
    if (const big_count found = backtrack::detail::value_of(part_->solutions[0]); !found.is_zero())
      totals[next_.options[0][0]->value] += found;
    if (endings_.empty()) return status::done;
    part_->solutions.resize(0);
    part_->solutions.resize(1);
    next_.options = {{{endings_.back()}, {endings_.back()}}};
    endings_.pop_back();
    next_block_ = 0;
    return status::working;
  }

  std::size_t variables_;
  backtrack::detail::memory_claim share_;
  shared_limits own_limits_;  ///< their end is not that of the call
  backtrack::detail::limited_memory memory_{own_limits_};
  stage_compiler program_;
  backtrack::detail::layer_plan plan_;

  stage next_;
  std::size_t depth_ = 0;               ///< how many stages have been the next
  std::vector<const option*> endings_;  ///< the options of the last stage that are left
  std::shared_ptr<backtrack::detail::layer_part> part_;
  backtrack::detail::layer parents_;
  std::size_t next_block_ = 0;
  double paths_per_state_ = 1;
};

}  // namespace backtrack::cp::detail
