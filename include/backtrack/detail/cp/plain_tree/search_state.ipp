// The moves of a model's plain tree.
#pragma once

#include <algorithm>
#include <memory>
#include <optional>
#include <span>
#include "backtrack/detail/cp/plain_tree/search_state.hpp"

namespace backtrack::cp::detail {

search_state::search_state(const std::shared_ptr<const compiled_model>& core,
                           std::span<const stated_requirement> clues, const shared_limits& limits)
    : store_{core->start} {
  store_.heed(&limits);
  shared_ = std::make_shared<const plain_model>(core, clues, store_);
  store_.watch(net().watchers(true));
  net().wake_all(store_, true);
  settle({});
  throw_if_halted(store_);
}

search_state search_state::root_of(const specification& written, const search_state& base,
                                   const shared_limits& limits) {
  const bool starts_anew = base.model().order_matters && !written.clues().empty();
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

bool search_state::apply(const decision& move, const shared_limits* limits) {
  store_.heed(limits);
  if (refuted_ != 0) [[unlikely]] {
    descend();
    earlier_paths_.make_room(1);
    earlier_paths_.push_if(here_.status == seeking_helpers, helper_path_);
    here_.status = failed;
    return false;
  }
  if (here_.status == seeking_helpers) [[unlikely]] {
    descend();
    earlier_paths_.make_room(1);
    earlier_paths_.push_if(true, helper_path_);
    here_.status = branching;
    failures_ += 1000;
  } else {
    step(move.assumed);
    helper_path_.clear();
  }
  if (is_at_helpers()) [[unlikely]]
    search_helpers();
  failures_ = is_solved() ? 0 : failures_ + (here_.status == failed ? 1 : 0);
  effort_at_solution_ = is_solved() ? effort_ : effort_at_solution_;
  return here_.status != failed;
}

search_state::ancestor search_state::ancestor_at(std::size_t depth) const {
  const level& own = above_.since(depth).front();
  ancestor made{std::nullopt, own.effort, true, effort_at_solution_ > own.effort};
  if (own.parent.status != branching) return made;
  fact taken = own.parent.first;
  made.is_last = !taken.holds(store_);
  taken = made.is_last ? !taken : taken;
  // A value is always taken from one end, so its loss is a bound too.
  const bool is_lower = taken.value < store_[taken.id].min;
  if (taken.what == relation::not_equal && store_.is_wide(taken.id))
    taken = {is_lower ? relation::above : relation::at_most, taken.id,
             taken.value - (is_lower ? 0 : 1)};
  made.assumed = taken;
  return made;
}

bool search_state::apply_with(const fact& branch, const fact& further,
                              const shared_limits& limits) {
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

void search_state::add_clues() {
  store_.watch(net().watchers(true));
  for (std::size_t i = written_->first_clue; i < written_->requirements.size() && !has_failed();
       ++i) {
    if (signed_condition{written_->requirements[i].condition.get()}.as_fact()->enforce(store_))
      continue;
    here_.status = failed;
    broken_ = static_cast<std::uint32_t>(i);
  }
  if (here_.status == failed) return;
  shared_->branching.forget(store_);
  settle({});
}

void search_state::step(const std::optional<fact>& assumed) {
  const store::mark start = descend();
  if (assumed) {
    assumed->enforce(store_);
  } else {
    net().wake_all(store_, false);
  }
  settle(start);
}

void search_state::settle(store::mark start) {
  const propagation result = net().propagate(store_);
  work_ += result.work + 1;
  effort_ += result.effort + 32;
  here_.status = result.end == propagation::failed ? failed : propagating;
  broken_ = result.broken;
  if (result.end == propagation::failed) return;
  const brancher& order = shared_->branching;
  order.note_changes(store_, start);
  if (result.end == propagation::unfinished) return;
  std::optional<fact> first = order.on_listed(store_);
  if (!first) first = order.on_any(store_);
  here_ = {first ? branching : solved, first.value_or(fact{})};
}

void search_state::search_helpers() {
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
      if (helper_path_.empty()) {
        here_.status = failed;
        return;
      }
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

}  // namespace backtrack::cp::detail
