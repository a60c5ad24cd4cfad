// Counting by components and by layers, from compiling the model to the samples or the marginals.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <memory>
#include <optional>
#include <utility>
#include <vector>
#include "backtrack/detail/cp/counting/layer_counter.hpp"
#include "backtrack/detail/cp/counting/order_search.hpp"
#include "backtrack/detail/cp/counting/unranking.hpp"
#include "backtrack/detail/cp/counting/value_counter.hpp"
#include "backtrack/detail/cp/formulas/evaluate.hpp"
#include "backtrack/detail/support/random_below.hpp"

namespace backtrack::cp::detail {

class counting_search final : public model_count {
 public:
  counting_search(const specification& written, model_cache& cache, const count_request& asked,
                  shared_limits& limits)
      : model_count{limits},
        written_{written},
        cache_{cache},
        asked_{asked},
        limits_{limits},
        random_{asked.seed} {
    limits.set_aside(limits.memory_limit() / 4 * 3);
  }

  event step() override {
    try {
      return (this->*stage_)();
    } catch (const search_halted&) {
      if (limits_.halted_for_good()) throw;
      return event::gave_up;  // its own memory is spent
    }
  }

  double effort() const override { return is_turn_of_layers() ? effort_of_layers_ : effort_; }
  std::size_t compiled_bytes() const override { return graph_.compiled.bytes; }

  big_count solutions() const override {
    return total_ ? *total_ : counter_ ? counter_->found() : 0;
  }

  statistics paths() const override {
    if (!counter_) return {.has_counted_by_layers = has_counted_by_layers_};
    return {counter_->hits, counter_->splits, state_->truncations(), value_counter_.has_value(),
            has_counted_by_layers_};
  }

 private:
  /// While little recurs, the cache gets no more.
  static constexpr std::size_t trial_bytes = std::size_t{8} << 20;

  /// About what the walker's node costs in a small model, in looks at a domain.
  static constexpr double cheap_node = 128;

  event begin(event (counting_search::*next)()) {
    stage_ = next;
    return event::work;
  }

  /// It has a fixed share of the memory, so that the walker's threads can't change what it does.
  /// The walker goes first, for about as long as compiling will take.
  event wait_for_walker() {
    const auto bytes =
        static_cast<double>(cache_.base_of(written_, limits_).model().compiled->bytes);
    discount_ = cheap_node / std::max({cheap_node, std::sqrt(bytes), effort_of_a_move()});
    effort_ = 2000 * std::min(1.0, 2 * discount_) + discount_ * bytes / 32;
    for (const std::size_t quarters : {3U, 2U, 1U}) {
      if (share.bytes() == 0) share.resize(limits_.memory_limit() / 4 * quarters);
    }
    memory_.emplace(options{.memory_limit = share.bytes()});
    return begin(&counting_search::compile);
  }

  /// The mean of a short dive in the plain tree.
  double effort_of_a_move() {
    search_state here = cache_.root_of(written_, limits_);
    const std::uint64_t before = here.effort();
    double moves = 0;
    for (; moves < 16 && here.candidates().size() == 2; ++moves)
      here.apply(here.candidates().begin()[static_cast<int>(moves) % 2], &limits_);
    throw_if_halted(limits_);
    return static_cast<double>(here.effort() - before) / std::max(moves, 1.0);
  }

  event compile() {
    graph_.counted_by = asked_.counted_by;
    graph_.build(written_, limits_, *memory_);
    marginals.resize(asked_.needs_marginals ? written_.variables.size() : 0);
    if (graph_.root_ending == propagation::failed) {
      total_ = 0;
      return event::finished;
    }
    orders_.emplace(graph_);
    return begin(&counting_search::find_order);
  }

  event find_order() {
    effort_ += 4 * discount_ * orders_->cost_of_try();
    if (orders_->try_next()) return event::work;
    const bool has_layers = asked_.samples == 0 &&
                            (!asked_.needs_marginals || graph_.is_open(asked_.counted_by)) &&
                            asked_.uses_layers.value_or(orders_->suits_layers());
    plan_.emplace(graph_, std::move(*orders_->best), *memory_);
    orders_.reset();
    if (has_layers)
      layers_.emplace(graph_, *plan_, 20'000'000 + 64 * graph_.compiled.bytes, limits_, *memory_);
    return begin(&counting_search::compile_layers);
  }

  event compile_layers() {
    if (!layers_ || layers_->has_started()) return start_counter();
    effort_of_layers_ = effort_;
    advance_layers(1);
    effort_ = effort_of_layers_;
    return event::work;
  }

  event start_counter() {
    state_.emplace(graph_, *plan_, asked_.most_work);
    circuit_.emplace(*memory_, asked_.needs_marginals);
    shown_.resize(graph_.root.variables());
    for (const formula_ptr& x : written_.variables)
      shown_[id_of(*x)] = asked_.counted_by == 0 ? !x->has_helper : id_of(*x) == asked_.counted_by;
    counter_.emplace(*state_, *circuit_, shown_, *memory_);
    held_back_.emplace(*memory_);
    held_back_->resize(
        memory_->memory_left() -
        std::min(memory_->memory_left(), trial_bytes + 1024 * graph_.root.variables()));
    counter_->start(state_->root(), false);
    return begin(&counting_search::count);
  }

  bool is_turn_of_layers() const {
    return layers_ && layers_->has_started() &&
           (effort_of_layers_ <= effort_ || asked_.uses_layers.has_value());
  }

  /// Of the time, where the walker has 1. Their first states may not show what they will gain.
  double share_of_layers() const {
    return std::clamp(layers_->gain() * layers_->gain() / 32, is_ahead_ ? 2.0 : 1.0 / 32, 16.0);
  }

  /// Returns whether they have finished. They end early where they are wide and gain next to
  /// nothing.
  bool advance_layers(double share_of_time) {
    const std::uint64_t before = layers_->work;
    const layer_counter::status last = layers_->step();
    effort_of_layers_ +=
        static_cast<double>(layers_->work - before) * discount_ / cheap_node / share_of_time;
    if (last == layer_counter::status::refused || (layers_->width > 100'000 && layers_->gain() < 2))
      layers_.reset();
    return last == layer_counter::status::done && layers_;
  }

  event count_by_layers() {
    if (!advance_layers(share_of_layers())) return event::node;
    has_counted_by_layers_ = true;
    total_ = 0;
    for (const auto& [value, count] : layers_->totals) *total_ += count;
    if (asked_.counted_by != 0) marginals[asked_.counted_by - 1] = std::move(layers_->totals);
    return event::finished;
  }

  event count() {
    if (is_turn_of_layers()) return count_by_layers();
    if (counter_->is_counting()) {
      if (counter_->nodes % 64 == 0) update_rate();
      effort_ += rate_;
      counter_->step();
      return event::node;
    }
    layers_.reset();
    total_ = counter_->result().count;
    held_back_.reset();
    if (total_->is_zero()) return event::finished;
    if (!asked_.needs_marginals) {
      shared_written_ =
          asked_.samples > 0 ? std::make_shared<const specification>(written_) : nullptr;
      unranking_.emplace(*state_, *counter_);
      return begin(&counting_search::start_draw);
    }
    if (!circuit_->is_recording()) {
      value_counter_.emplace(shown_, *state_, *counter_, marginals, *memory_, limits_);
      return begin(&counting_search::count_each_value);
    }
    circuit_->start_from(counter_->result().gate);
    return begin(&counting_search::go_back);
  }

  /// The walker needs a node for each solution, so large counts prove a gain. Hits alone don't, as
  /// the walker's order may avoid those subtrees. Nothing can recur before a few descents.
  void update_rate() {
    const auto nodes = static_cast<double>(counter_->nodes + 1);
    const double gain = (counter_->uncached_nodes + 1) / nodes;
    is_ahead_ = static_cast<double>(counter_->largest_count) > 16 * nodes;
    rate_ = is_ahead_ ? 1.0 / 32
            : counter_->nodes < 4 * graph_.root.variables()
                ? discount_
                : std::clamp(256 / (gain * gain), 2.0, 32.0);
    if (layers_ && share_of_layers() > 1) rate_ = std::max(rate_, 1.0);
    if (is_ahead_ || gain > 4) held_back_.reset();
  }

  event start_draw() {
    if (samples.size() == asked_.samples) return event::finished;
    unranking_->start(backtrack::detail::random_below(*total_, random_));
    return begin(&counting_search::draw);
  }

  event draw() {
    if (!unranking_->is_done()) {
      unranking_->step();
      return event::node;
    }
    const store& s = state_->domains();
    const auto made = std::make_shared<solution>(shared_written_, s, view{});
    if (written_.objective)
      made->cost = evaluate(*written_.objective, [&](const formula& x) { return s[id_of(x)].min; });
    samples.push_back(made);
    return begin(&counting_search::start_draw);
  }

  event go_back() {
    if (circuit_->go_back(marginals)) return event::work;
    for (const formula_ptr& x : written_.variables) {
      if (!graph_.is_open(id_of(*x)) && shown_[id_of(*x)])
        marginals[x->index][graph_.root[id_of(*x)].min] = *total_;
    }
    return event::finished;
  }

  event count_each_value() { return value_counter_->step(); }

  const specification& written_;
  model_cache& cache_;
  count_request asked_;
  shared_limits& limits_;
  event (counting_search::*stage_)() = &counting_search::wait_for_walker;
  double effort_ = 1;  ///< so the walker starts
  double effort_of_layers_ = 0;
  double discount_ = 1;    ///< on getting started, as the walker's nodes cost more in a large model
  bool is_ahead_ = false;  ///< the counter has shown that it beats listing
  double rate_ = 1;        ///< the effort of a node

  std::optional<shared_limits> memory_;  ///< that share
  std::optional<backtrack::detail::memory_claim> held_back_;

  factor_graph graph_;
  std::optional<order_search> orders_;
  std::optional<counting_plan> plan_;
  std::optional<layer_counter> layers_;
  bool has_counted_by_layers_ = false;
  std::vector<bool> shown_;  ///< by variable: whether it has marginals
  std::optional<counting_state> state_;
  std::optional<arithmetic_circuit> circuit_;
  std::optional<component_counter> counter_;
  std::optional<big_count> total_;

  backtrack::detail::stable_rng random_;
  std::shared_ptr<const specification> shared_written_;
  std::optional<unranking> unranking_;
  std::optional<value_counter> value_counter_;
};

std::unique_ptr<model_count> make_count(const specification& written, model_cache& cache,
                                        const count_request& request, shared_limits& limits) {
  return std::make_unique<counting_search>(written, cache, request, limits);
}

}  // namespace backtrack::cp::detail
