// Checks that the facts of an explanation really break the constraint, in a model of any size. It
// propagates the constraint afresh from just those facts, and searches a little if that isn't
// enough.
#pragma once

#include <algorithm>
#include <backtrack/detail/cp/constraints/all_different/distinct_items.hpp>
#include <backtrack/detail/cp/solver/engine.hpp>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <span>
#include <unordered_map>
#include <vector>

namespace testing {

namespace inside = backtrack::cp::detail;

class nogood_checker {
 public:
  enum class verdict { valid, invalid, undecided };

  explicit nogood_checker(const inside::compiled_model& model)
      : all_{model.all}, store_{model.start} {
    nobody_.starts.resize(store_.variables() + 1);
    store_.watch(nobody_);
    for (const inside::propagator_ptr& each : all_) place_.emplace(each.get(), place_.size());
  }

  verdict check(const inside::nogood& claimed) {
    facts_.assign(claimed.facts.begin(), claimed.facts.end());
    facts_.insert(facts_.end(), claimed.supposed.begin(), claimed.supposed.end());
    constraint_.clear();
    scope_.clear();
    if (claimed.by != nullptr) find_constraint(*claimed.by);
    if (claimed.by == nullptr) scope_.push_back(facts_.back().id);
    nodes_left_ = 300;
    const inside::store::mark start = store_.begin_move();
    for (const inside::variable_id id : scope_) keep_to(claimed.root, id);
    const verdict found = search();
    store_.undo(start);
    return found;
  }

  std::uint64_t effort = 0;  ///< so far, measured as a solver measures its own

 private:
  static std::vector<inside::variable_id> scope_of(const inside::propagator& own) {
    std::vector<inside::variable_id> ids(own.subscriptions.size());
    std::ranges::transform(own.subscriptions, ids.begin(), &inside::subscription::id);
    ids.erase(std::unique(ids.begin(), ids.end()), ids.end());
    return ids;
  }

  /// `all_different` has up to three propagators, side by side, which share their explanations.
  void find_constraint(const inside::propagator& asked) {
    const auto is_part = [](const inside::propagator* each) {
      return dynamic_cast<const inside::distinct_items*>(each) != nullptr;
    };
    scope_ = scope_of(asked);
    constraint_.push_back(&asked);
    if (!is_part(&asked)) return;
    const std::size_t own = place_.at(&asked);
    for (std::size_t i = own - std::min<std::size_t>(own, 2); i < std::min(own + 3, all_.size());
         ++i) {
      if (i != own && is_part(all_[i].get()) && scope_of(*all_[i]) == scope_)
        constraint_.push_back(all_[i].get());
    }
  }

  void keep_to(const inside::root_domains& root, inside::variable_id id) {
    store_.keep_between(id, root[id].min, root[id].max);
    store_.keep_if(id, [&](inside::integer value) { return root.contains(id, value); });
  }

  inside::uint128 values_left() const {
    inside::uint128 total = 0;
    for (const inside::variable_id id : scope_) total += store_.size(id);
    return total;
  }

  /// An interval ignores a value that is removed from within, so the facts come again each time.
  bool propagate() {
    const auto enforces = [this](const inside::fact& each) { return each.enforce(store_); };
    const auto runs = [this](const inside::propagator* each) {
      effort += 8 + facts_.size() + each->subscriptions.size() + each->extra_effort;
      return each->propagate(store_);
    };
    for (std::size_t round = 0; round < 20 + facts_.size() || values_left() == scope_.size();
         ++round) {
      const inside::uint128 before = values_left();
      if (!std::ranges::all_of(facts_, enforces) || !std::ranges::all_of(constraint_, runs))
        return false;
      if (values_left() == before) break;
    }
    return true;
  }

  verdict search() {
    if (!propagate()) return verdict::valid;
    if (values_left() == scope_.size()) return verdict::invalid;
    if (nodes_left_-- <= 0) return verdict::undecided;
    const inside::domain open = store_[std::ranges::min(
        scope_, {}, [this](inside::variable_id id) { return store_.size(id) - 2; })];
    const inside::fact lower{inside::relation::at_most, open.id, std::midpoint(open.min, open.max)};
    for (const inside::fact& half : {lower, !lower}) {
      const inside::store::mark start = store_.begin_move();
      half.enforce(store_);
      const verdict found = search();
      store_.undo(start);
      if (found != verdict::valid) return found;
    }
    return verdict::valid;
  }

  const inside::propagators& all_;
  std::unordered_map<const inside::propagator*, std::size_t> place_;
  inside::watch_table nobody_;
  inside::store store_;

  // Of the present check.
  std::vector<inside::fact> facts_;
  std::vector<const inside::propagator*> constraint_;
  std::vector<inside::variable_id> scope_;
  int nodes_left_ = 0;
};

}  // namespace testing
