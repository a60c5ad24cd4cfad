// Complete anytime beam search.
//
// The states of a depth are expanded in batches of a fixed size. Threads first expand the batch's
// groups of parents, and then each adds its keys' children to the next layer, in search order. All
// that one thread learns from another it learns between batches, so no answer depends on threads.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <stdexcept>
#include <utility>
#include <vector>

#include "backtrack/detail/parallel/thread_pool.hpp"
#include "backtrack/detail/platform/cores.hpp"
#include "backtrack/detail/strategies/beam_layer.hpp"
#include "backtrack/detail/strategies/strategy_run.hpp"

namespace backtrack::detail {

template <problem P, objective_sense Sense>
class beam_search {
  using state = state_t<P>;
  using layer = beam_layer<P, Sense>;
  using entry = typename layer::entry;
  using bound_type = typename layer::bound_type;

 public:
  explicit beam_search(strategy_run<P, Sense>& search) : search_{search} {}

  /// One way down. Returns the outcome, unless it has dropped states that matter.
  std::optional<outcome> run_pass(std::size_t width) {
    search_.forget_left_out();
    dropped_.reset();
    paths_.clear();
    parents_.clear();
    std::optional<entry> root;
    std::optional<bound_type> open;
    search_.start([&](state& top, const bound_type& bound) {
      parents_.push_back(&root.emplace(entry{top, bound, guide_of(search_.subject, top), {}}));
      open = bound;
    });
    for (depth_ = 0;; ++depth_) {
      throw_if_halted(limits_);
      if (const std::optional<outcome> why = search_.conclude(open); why || parents_.empty())
        return why;
      go_down(width);
      open = dropped_;
      next_->note_bounds(open);
    }
  }

 private:
  static constexpr std::size_t batch_size = 1024;
  static constexpr std::size_t most_groups = 32;

  struct hashed_entry {
    hashed_entry(state& made, const bound_type& bound, typename entry::guide_type& guide,
                 parent_link link, std::uint32_t key_hash)
        : child{std::move(made), bound, std::move(guide), link}, hash{key_hash} {}

    entry child;
    std::uint32_t hash;
  };

  /// What a group of parents has led to.
  struct alignas(64) offspring {
    std::vector<limited_vector<hashed_entry>> by_table{};
    expansion_totals<P, Sense> met{};
    std::optional<bound_type> dropped{};
    std::optional<state> best{};
    parent_link best_link{};
  };

  void go_down(std::size_t width) {
    start_threads_if_due();
    next_ = &layers_[depth_ % 2];  // the parents are in the other
    next_->reset(threads_);
    for (std::size_t first = 0; first < parents_.size(); first += batch_size) {
      const bool is_last = first + batch_size >= parents_.size();
      run_batch(first, is_last ? parents_.size() - first : batch_size, is_last);
      // This bounds the memory, and most later children are then dropped as soon as they are made.
      if (is_last || next_->size() / 2 <= std::max(width, batch_size)) continue;
      run_steps(threads_ > 1, threads_, [&](std::size_t table) { next_->list_table(table); });
      throw_if_halted(limits_);
      next_->narrow(width, dropped_);
    }
    limited_vector<parent_link> links{limited_allocator<parent_link>{limits_}};
    next_->choose(width, dropped_, parents_, links);
    paths_.add(std::move(links));
  }

  void run_batch(std::size_t first, std::size_t size, bool is_last) {
    const bool in_parallel =
        threads_ > 1 && size > 1 && (forces_threads() || time_per_parent_ * size > seconds{3e-5});
    const std::size_t groups =
        in_parallel ? std::min(size, std::max(most_groups, 4 * threads_)) : 1;
    offspring_.resize(std::max(offspring_.size(), groups));
    const clock::time_point start = threads_ > 1 ? clock::now() : clock::time_point{};
    run_steps(in_parallel, groups, [&](std::size_t group) {
      expand(first + size * group / groups, first + size * (group + 1) / groups, offspring_[group]);
    });
    if (threads_ > 1)
      time_per_parent_ = seconds{clock::now() - start} * (in_parallel ? 2 : 1) / size;

    // Only the batch's best solution is offered, since the groups depend on the threads.
    offspring* best = nullptr;
    for (std::size_t group = 0; group < groups; ++group) {
      offspring& made = offspring_[group];
      if (made.dropped) keep_best<Sense>(dropped_, *made.dropped);
      if (made.best &&
          (best == nullptr || beats<Sense>(cost_of_state(*made.best), cost_of_state(*best->best))))
        best = &made;
    }
    if (best != nullptr) search_.offer(*best->best, paths_.path_to(best->best_link));
    for (std::size_t group = 0; group < groups; ++group) search_.add(offspring_[group].met);
    throw_if_halted(limits_);
    run_steps(in_parallel, threads_, [&](std::size_t table) {
      fill_table(table, groups);
      if (is_last) next_->list_table(table);
    });
    throw_if_halted(limits_);
  }

  BACKTRACK_FLATTEN void expand(std::size_t first, std::size_t end, offspring& made) {
    made.best.reset();
    made.dropped.reset();
    made.by_table.resize(threads_,
                         limited_vector<hashed_entry>{limited_allocator<hashed_entry>{limits_}});
    const P& p = search_.subject;
    limited_vector<hashed_entry>* const by_table = made.by_table.data();
    const std::size_t tables = made.by_table.size();
    const cutoff<cost_t<P>, Sense> limit = search_.current_cutoff();
    cutoff<cost_t<P>, Sense> best_here = limit;
    for (std::size_t parent = first; parent < end; ++parent) {
      throw_if_halted(limits_);
      const char* const soon =
          reinterpret_cast<const char*>(parents_[std::min(parent + 2, end - 1)]);
      prefetch_address(soon);
      prefetch_address(soon + sizeof(entry) - 1);
      if (!limit.admits(parents_[parent]->bound)) continue;
      const auto link_to = [&](std::size_t index) {
        if (index >= no_entry) throw std::length_error{"backtrack: beam needs finite candidates"};
        return parent_link{static_cast<std::uint32_t>(parent), static_cast<std::uint32_t>(index)};
      };
      const auto on_solution = [&](const state& solution, const cost_t<P>& cost,
                                   std::size_t index) {
        if (!best_here.admits(cost)) return;
        best_here.cost = cost;
        made.best = solution;
        made.best_link = link_to(index);
      };
      const auto on_open = [&](state& open, const bound_type& bound, std::size_t index) {
        auto guide = guide_of(p, open);
        if (next_->is_hopeless(entry::rank_of(bound, guide)))
          return keep_best<Sense>(made.dropped, bound);
        const std::uint32_t hash = layer::table::hash_of(p, open);
        const std::uint64_t spread =
            has_dominance<P> ? hash : static_cast<std::uint32_t>(parent * 0x9e3779b1);
        by_table[spread * tables >> 32].emplace_back(open, bound, guide, link_to(index), hash);
      };
      search_.expand(parents_[parent]->state, depth_, limit, made.met, on_solution, on_open);
    }
  }

  BACKTRACK_FLATTEN void fill_table(std::size_t number, std::size_t groups) {
    auto& table = next_->table_number(number);
    for (std::size_t group = 0; group < groups; ++group) {
      limited_vector<hashed_entry>& children = offspring_[group].by_table[number];
      for (std::size_t i = 0; i < children.size(); ++i) {
        throw_if_halted(limits_);
        table.prefetch(children[std::min(i + 12, children.size() - 1)].hash);
        table.add(std::move(children[i].child), children[i].hash);
      }
      children.clear();
    }
  }

  /// A halt only ends the steps early, so that what they have found is not lost.
  void run_steps(bool in_parallel, std::size_t steps,
                 const std::function<void(std::size_t)>& step) {
    const std::size_t elsewhere = pool_.run(steps, step, in_parallel);
    if (overridden_ != nullptr) overridden_->slices_on_other_threads += elsewhere;
  }

  cost_t<P> cost_of_state(const state& solution) const {
    return objective<P, Sense>::cost(search_.subject, solution);
  }

  bool forces_threads() const { return overridden_ != nullptr && overridden_->force_threads; }

  void start_threads_if_due() {
    const int wanted = search_.settings.threads;
    if (threads_started_ || wanted == 1 || (!forces_threads() && search_.elapsed() < seconds{1e-3}))
      return;
    threads_started_ = true;
    threads_ = pool_.start(std::min(
        wanted == all_cores ? usable_cores() : static_cast<std::size_t>(wanted), batch_size / 4));
  }

  strategy_run<P, Sense>& search_;
  shared_limits& limits_ = search_.limits;
  overrides* overridden_ = overrides_of(search_.subject);
  std::size_t depth_ = 0;  ///< of the parents
  /// In search order.
  limited_vector<const entry*> parents_{limited_allocator<const entry*>{limits_}};
  path_tree paths_{limits_};
  std::array<layer, 2> layers_{layer{search_.subject, limits_}, layer{search_.subject, limits_}};
  layer* next_ = nullptr;
  /// The best bound among the states that this pass has dropped.
  std::optional<bound_type> dropped_;
  std::vector<offspring> offspring_;
  seconds time_per_parent_{1};
  std::size_t threads_ = 1;
  bool threads_started_ = false;
  thread_pool pool_{limits_};
};

template <problem P, objective_sense Sense>
outcome run_beam(strategy_run<P, Sense>& search, std::size_t width, bool widen) {
  if (width == 0) throw std::invalid_argument{"backtrack: beam needs a width of 1 or more"};
  beam_search<P, Sense> passes{search};
  for (;; width *= 2) {
    if (const std::optional<outcome> why = passes.run_pass(width)) return *why;
    if (!widen) return outcome::width_limit;
  }
}

}  // namespace backtrack::detail
