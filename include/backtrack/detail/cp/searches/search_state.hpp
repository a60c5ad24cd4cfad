// A node of a model's plain tree, and the moves from it.
#pragma once

#include <algorithm>
#include <cstddef>
#include <memory>
#include <optional>
#include <span>
#include <utility>
#include <vector>
#include "backtrack/detail/cp/searches/decision.hpp"
#include "backtrack/detail/cp/searches/plain_model.hpp"

namespace backtrack::cp::detail {

class search_state {
 public:
  using shared_limits = backtrack::detail::shared_limits;

  /// A node that is not yet a root, as the search for helpers hasn't run. It may throw
  /// `search_halted`, as may `root_of` and `keep_cost_within`.
  search_state(const std::shared_ptr<const compiled_model>& core,
               std::span<const stated_requirement> clues, const shared_limits& limits)
      : store_{core->start} {
    store_.heed(&limits);
    shared_ = std::make_shared<const plain_model>(core, clues, store_);
    store_.watch(net().watchers(true));
    net().wake_all(store_, true);
    settle({});
    throw_if_halted(store_);
  }

  /// The root of a model, given that node for the model without its clues.
  static search_state root_of(const specification& written, const search_state& base,
                              const shared_limits& limits) {
    const bool starts_anew = base.model().may_pause && !written.clues().empty();
    search_state root =
        starts_anew ? search_state{base.model().compiled, written.clues(), limits} : base;
    root.written_ = std::make_shared<const specification>(written);
    root.store_.heed(&limits);
    if (!starts_anew && !written.clues().empty()) root.add_clues();
    root.store_.watch(root.net().watchers(false));
    if (root.is_at_helpers()) root.search_helpers();
    throw_if_halted(root.store_);
    return root;
  }

  /// For a root.
  void keep_cost_within(const hull& costs, const shared_limits& limits) {
    store_.heed(&limits);
    if (here_.status == failed) return;
    if (here_.status == solved)
      return void(here_.status =
                      objective().min(store_) < costs.min || objective().min(store_) > costs.max
                          ? failed
                          : solved);
    if (!objective().keep_within(store_, costs)) return void(here_.status = failed);
    if (here_.status == seeking_helpers) return;
    if (here_.status == propagating) net().wake_all(store_, false);
    shared_->branching.forget(store_);
    settle({});
    if (is_at_helpers()) search_helpers();
    throw_if_halted(store_);
  }

  const plain_model& model() const { return *shared_; }
  const std::shared_ptr<const specification>& written() const { return written_; }
  const view& objective() const { return shared_->compiled->objective; }
  const store& domains() const { return store_; }
  bool is_solved() const { return here_.status == solved; }

  decisions candidates() const {
    if (here_.status == branching) return {{{{here_.first}, {!here_.first}}}, 2};
    return {.count = here_.status == solved || here_.status == failed ? 0U : 1U};
  }

  std::size_t heap_bytes() const {
    return store_.heap_bytes() + above_.heap_bytes() + earlier_paths_.heap_bytes() +
           (earlier_paths_.size() + 1) * (helper_path_.capacity() / 8);
  }
  std::size_t growth_bytes() const { return store_.growth_bytes() + 2 * above_.heap_bytes(); }

  /// Once the `limits` halt the search, it fails.
  bool apply(const decision& move, const shared_limits* limits) {
    store_.heed(limits);
    if (here_.status == seeking_helpers) [[unlikely]] {
      descend();
      earlier_paths_.make_room(1);
      earlier_paths_.push_if(true, helper_path_);
      here_.status = branching;
    } else {
      step(move.assumed);
      helper_path_.clear();
    }
    if (is_at_helpers()) [[unlikely]]
      search_helpers();
    return here_.status != failed;
  }

  /// The same for a branch, with a second fact that may be false. It leaves the plain tree, and so
  /// runs the optional propagators too.
  bool apply_with(const fact& branch, const fact& further, const shared_limits& limits) {
    store_.heed(&limits);
    store_.watch(net().watchers(true));
    const store::mark start = descend();
    here_.status = failed;
    if (branch.enforce(store_) && further.enforce(store_)) settle(start);
    if (here_.status == failed) store_.queue().clear();
    helper_path_.clear();
    if (is_at_helpers()) search_helpers();
    return here_.status != failed;
  }

  /// Of all propagation so far.
  std::uint64_t effort() const { return effort_; }

  bool can_undo() const { return above_.size() > helper_depth_; }

  void undo() {
    for (; helper_depth_ > 0; --helper_depth_) [[unlikely]]
      ascend();
    ascend();
    if (here_.status == seeking_helpers) [[unlikely]]
      earlier_paths_.rewind(earlier_paths_.size() - 1,
                            [this](const std::vector<bool>& path) { helper_path_ = path; });
  }

 private:
  enum node_status {
    branching,
    propagating,      ///< that has paused
    seeking_helpers,  ///< all else is fixed, and the search for their values has paused
    solved,
    failed
  };

  struct node {
    node_status status = failed;
    fact first{};  ///< the first branch
  };

  /// What a move has to restore.
  struct level {
    store::mark start{};
    node parent{};
  };

  const network& net() const { return shared_->net; }

  void add_clues() {
    store_.watch(net().watchers(true));
    const auto enforce = [this](const stated_requirement& each) {
      return signed_condition{each.condition.get()}.as_fact()->enforce(store_);
    };
    if (here_.status == failed || !std::ranges::all_of(written_->clues(), enforce))
      return void(here_.status = failed);
    shared_->branching.forget(store_);
    settle({});
  }

  BACKTRACK_INLINE store::mark descend() {
    const store::mark start = store_.begin_move();
    above_.make_room(1);
    above_.push_if(true, {start, here_});
    return start;
  }

  BACKTRACK_INLINE void ascend() {
    above_.rewind(above_.size() - 1, [this](const level& last) {
      store_.undo(last.start);
      here_ = last.parent;
    });
  }

  void step(const std::optional<fact>& assumed) {
    const store::mark start = descend();
    if (assumed) {
      assumed->enforce(store_);
    } else {
      net().wake_all(store_, false);
    }
    settle(start);
  }

  /// Propagates, and finds the branches.
  void settle(store::mark start) {
    const propagation result = net().propagate(store_);
    work_ += result.work + 1;
    effort_ += result.effort + 32;
    here_.status = result.end == propagation::failed ? failed : propagating;
    if (result.end == propagation::failed) return;
    const brancher& order = shared_->branching;
    order.note_changes(store_, start);
    if (result.end == propagation::unfinished) return;
    std::optional<fact> first = order.on_listed(store_);
    if (!first) first = order.on_any(store_);
    here_ = {first ? branching : solved, first.value_or(fact{})};
  }

  bool is_at_helpers() const {
    return here_.status == branching && shared_->branching.is_helper(here_.first.id);
  }

  /// Looks depth first for one set of values for the helpers. After a fixed amount of work it
  /// returns to this node, and keeps only the path to where it was.
  void search_helpers() {
    const auto take = [this](bool is_last) {
      ++helper_depth_;
      step(candidates().end()[is_last ? -1 : -2].assumed);
    };
    for (const bool is_last : helper_path_) {
      if (here_.status != failed) take(is_last);  // which it is only once the search is halted
    }
    for (const std::uint64_t end = work_ + net().most_work(); work_ < end && !store_.is_halted();) {
      if (here_.status == solved) return;
      bool is_last = here_.status != branching;
      for (bool backs_up = here_.status == failed; backs_up; --helper_depth_) {
        if (helper_path_.empty()) return void(here_.status = failed);
        backs_up = helper_path_.back();
        helper_path_.pop_back();
        ascend();
      }
      helper_path_.push_back(is_last);
      take(is_last);
    }
    for (; helper_depth_ > 0; --helper_depth_) ascend();
    here_.status = store_.is_halted() ? failed : seeking_helpers;
  }

  std::shared_ptr<const specification> written_;  ///< solutions keep this alone
  std::shared_ptr<const plain_model> shared_;
  store store_;
  trail<level> above_;
  node here_;
  std::uint64_t work_ = 0;
  std::uint64_t effort_ = 0;

  std::size_t helper_depth_ = 0;   ///< the levels that a successful search for helpers has added
  std::vector<bool> helper_path_;  ///< for each of its moves, whether that was the last candidate
  trail<std::vector<bool>> earlier_paths_;
};

}  // namespace backtrack::cp::detail
