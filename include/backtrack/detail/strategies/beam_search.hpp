// Complete anytime beam search.
//
// The states of a depth are expanded in batches of a fixed size, each in a fixed number of groups.
// In a round, threads first expand the groups until each has a buffer full of children, and then
// each adds its keys' children to the next layer, group by group. All that one thread learns from
// another it learns between rounds, so no answer depends on threads.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <stdexcept>
#include <thread>
#include <utility>
#include <vector>

#include "backtrack/detail/parallel/thread_pool.hpp"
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
  template <strategy Beam>
  beam_search(strategy_run<P, Sense>& search, const Beam& how)
      : search_{search}, width_{how.width}, widens_{how.widen} {
    start_pass();
  }

  /// One round.
  std::optional<outcome> step() {
    if (starts_depth_) {
      if (const std::optional<outcome> why = search_.conclude(open_)) return why;
      if (parents_.empty() && !widens_) return outcome::width_limit;
      if (parents_.empty()) return width_ *= 2, start_pass(), std::nullopt;
      start_depth();
    }
    if (batch_.empty()) start_batch();
    const bool in_parallel = expand_batch();
    const std::size_t groups = batch_.size();
    if (std::ranges::all_of(batch_, [](auto& each) { return each->parent == each->end; }))
      batch_ = {};
    const bool is_last = batch_.empty() && batch_end_ == parents_.size();
    run_steps(in_parallel, threads_, [&](std::size_t table) {
      fill_table(table, groups);
      if (is_last) next_->list_table(table);
    });
    throw_if_halted(limits_);
    starts_depth_ = is_last;
    is_last ? finish_depth() : narrow_if_full();
    return std::nullopt;
  }

 private:
  static constexpr std::size_t batch_size = 1024;
  static constexpr std::size_t most_groups = 64;
  /// What is fetched further ahead would push out of the cache what is needed first.
  static constexpr std::size_t most_bytes_ahead = 16384;

  struct hashed_entry {
    hashed_entry(state& made, const bound_type& bound, typename entry::guide_type& guide,
                 parent_link link, std::uint32_t key_hash, shared_limits& limits)
        : child{{made, limits}, std::move(made), bound, std::move(guide), link}, hash{key_hash} {}

    entry child;
    std::uint32_t hash;
  };

  /// The children that a group makes in one round.
  static constexpr std::size_t buffer_size =
      std::clamp<std::size_t>(32768 / sizeof(hashed_entry), 16, 512);

  /// Some parents, and what they have led to in this round.
  struct alignas(64) group {
    std::size_t parent = 0;
    std::size_t end = 0;
    std::optional<candidate_list<P>> candidates{};  ///< of a parent that is under way
    std::size_t next = 0;                           ///< among those
    std::vector<std::pmr::vector<hashed_entry>> by_table{};
    expansion_totals<P, Sense> met{};
    std::optional<bound_type> dropped{};
    std::optional<state> best{};
    parent_link best_link{};
  };

  /// A pass is one way down from the root.
  void start_pass() {
    dropped_.reset();
    open_.reset();
    paths_.clear();
    depth_ = 0;
    search_.visit_root([&](state& top, const bound_type& bound) {
      parents_.push_back(
          &root_.emplace(entry{{top, limits_}, top, bound, guide_of(search_.subject, top), {}}));
      open_ = bound;
    });
  }

  void start_depth() {
    start_threads_if_due();
    next_ = &layers_[depth_ % 2];  // the parents are in the other
    next_->reset(threads_);
    batch_end_ = 0;
  }

  void start_batch() {
    const std::size_t first = batch_end_;
    const std::size_t size = std::min(batch_size, parents_.size() - first);
    const std::size_t count = std::min(size, most_groups);
    while (groups_.size() < count) groups_.push_back(std::make_unique<group>());
    batch_ = {groups_.data(), count};
    for (std::size_t i = 0; i < count; ++i) {
      batch_[i]->parent = batch_end_;
      batch_[i]->end = batch_end_ = first + size * (i + 1) / count;
    }
    parents_in_batch_ = size;
  }

  void finish_depth() {
    std::pmr::vector<parent_link> links{&search_.memory};
    next_->choose(width_, dropped_, parents_, links);
    paths_.add(std::move(links));
    open_ = dropped_;
    next_->note_bounds(open_);
    ++depth_;
  }

  /// This bounds the memory, and most later children are then dropped as soon as they are made.
  void narrow_if_full() {
    if (next_->size() / 2 <= std::max(width_, batch_size)) return;
    run_steps(threads_ > 1, threads_, [&](std::size_t table) { next_->list_table(table); });
    throw_if_halted(limits_);
    next_->narrow(width_, dropped_);
  }

  /// Fills the buffers. Returns whether that was worth several threads.
  bool expand_batch() {
    const std::size_t parents = parents_in_batch_;
    const bool in_parallel =
        threads_ > 1 && parents > 1 &&
        (search_.overridden.force_threads || time_per_parent_ * parents > seconds{3e-5});
    const clock::time_point start = threads_ > 1 ? clock::now() : clock::time_point{};
    run_steps(in_parallel, batch_.size(), [&](std::size_t i) {
      if (in_parallel && search_.overridden.force_threads)
        std::this_thread::yield();  // to a helper
      expand(*batch_[i]);
    });
    if (threads_ > 1)
      time_per_parent_ = seconds{clock::now() - start} * (in_parallel ? 2 : 1) / parents;
    expansion_totals<P, Sense> met;
    for (const std::unique_ptr<group>& made : batch_) {
      if (made->dropped) keep_best<Sense>(dropped_, *made->dropped);
      if (made->best) search_.improve(*made->best, paths_.path_to(made->best_link));
      made->dropped.reset();
      made->best.reset();
      met.take_over(made->met);
    }
    search_.add(met);
    throw_if_halted(limits_);
    return in_parallel;
  }

  BACKTRACK_FLATTEN void expand(group& made) {
    while (made.by_table.size() < threads_) made.by_table.emplace_back(&search_.memory);
    for (std::pmr::vector<hashed_entry>& buffer : made.by_table) buffer.clear();
    const std::size_t fetched = std::min(made.end, made.parent + most_bytes_ahead / sizeof(entry));
    for (std::size_t i = made.parent; i < fetched; ++i) prefetch_bytes(parents_[i], sizeof(entry));
    const P& p = search_.subject;
    std::pmr::vector<hashed_entry>* const by_table = made.by_table.data();
    const std::size_t tables = made.by_table.size();
    const cutoff<cost_t<P>, Sense> limit = search_.current_cutoff();
    cutoff<cost_t<P>, Sense> best_here = limit;
    for (std::size_t room = buffer_size; made.parent < made.end && room > 0; ++made.parent) {
      throw_if_halted(limits_);
      const std::size_t parent = made.parent;
      if (!made.candidates) {
        if (!limit.admits(parents_[parent]->bound)) continue;
        made.candidates.emplace(p, parents_[parent]->state);
        made.next = 0;
      }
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
        const parent_link link = link_to(index);
        if (next_->is_hopeless(entry::rank_of(bound, guide), link))
          return keep_best<Sense>(made.dropped, bound), true;
        const std::uint32_t hash = layer::table::hash_of(p, open);
        const std::uint64_t spread =
            has_dominance<P> ? hash : static_cast<std::uint32_t>(parent * 0x9e3779b1);
        by_table[spread * tables >> 32].emplace_back(open, bound, guide, link, hash, limits_);
        return --room > 0;
      };
      if (!search_.expand(parents_[parent]->state, depth_, *made.candidates, made.next, limit,
                          made.met, on_solution, on_open))
        return;
      made.candidates.reset();
    }
  }

  /// Another core may have written a buffer, so it is fetched two groups ahead, and its buckets
  /// one.
  BACKTRACK_FLATTEN void fill_table(std::size_t number, std::size_t groups) {
    auto& table = next_->table_number(number);
    if (starts_depth_) table.clear();
    std::array<std::span<hashed_entry>, 2 + most_groups + 2> buffers;
    for (std::size_t i = 0; i < groups; ++i) buffers[2 + i] = groups_[i]->by_table[number];
    for (std::size_t i = 0; i < 2 + groups; ++i) {
      prefetch_bytes(buffers[i + 2].data(),
                     std::min(buffers[i + 2].size_bytes(), most_bytes_ahead));
      for (const hashed_entry& each : buffers[i + 1]) table.prefetch(each.hash);
      for (hashed_entry& each : buffers[i]) {
        throw_if_halted(limits_);
        table.add(std::move(each.child), each.hash);
      }
    }
  }

  /// A halt only ends the steps early, so that what they have found is not lost.
  void run_steps(bool in_parallel, std::size_t steps,
                 const std::function<void(std::size_t)>& step) {
    search_.overridden.slices_on_other_threads += pool_.run(steps, step, in_parallel);
  }

  void start_threads_if_due() {
    if (threads_started_ ||
        (!search_.overridden.force_threads && clock::now() - start_ < seconds{1e-3}))
      return;
    threads_started_ = true;
    threads_ = pool_.start(std::min(thread_pool::threads_for(search_.settings), batch_size / 4));
  }

  strategy_run<P, Sense>& search_;
  shared_limits& limits_ = search_.limits;
  std::size_t width_;
  bool widens_;
  std::size_t depth_ = 0;                                    ///< of the parents
  std::pmr::vector<const entry*> parents_{&search_.memory};  ///< in search order
  std::optional<entry> root_;
  path_tree paths_{search_.memory};
  std::array<layer, 2> layers_{layer{search_.subject, search_.memory},
                               layer{search_.subject, search_.memory}};
  layer* next_ = nullptr;
  bool starts_depth_ = true;  ///< the next round
  std::optional<bound_type>
      dropped_;                     ///< the best bound among the states that this pass has dropped
  std::optional<bound_type> open_;  ///< among those and the parents
  std::vector<std::unique_ptr<group>> groups_;
  std::span<std::unique_ptr<group>> batch_;  ///< those at work
  std::size_t parents_in_batch_ = 0;
  std::size_t batch_end_ = 0;  ///< among the parents
  clock::time_point start_ = clock::now();
  seconds time_per_parent_{1};
  std::size_t threads_ = 1;
  bool threads_started_ = false;
  thread_pool pool_{limits_};
};

}  // namespace backtrack::detail
