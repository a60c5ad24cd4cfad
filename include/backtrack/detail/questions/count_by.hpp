// `count_by`.
#pragma once

#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <type_traits>
#include <utility>

#include "backtrack/detail/questions/sum.hpp"

namespace backtrack::detail {

template <class Group, problem P>
using group_t = std::remove_cvref_t<std::invoke_result_t<const Group&, const state_t<P>&>>;

template <class Group, class P>
concept grouping_for = std::copy_constructible<group_t<Group, P>> &&
                       ordered_with<group_t<Group, P>, group_t<Group, P>>;

/// Adds up some solutions, and their weights, by group.
template <problem P, grouping_for<P> Group, weight_for<P> Weight>
class group_sums {
 public:
  struct subtotal {
    explicit subtotal(const Weight& weight) : weights{weight} {}
    weight_sum<P, Weight> weights;
    std::uint64_t solutions = 0;
  };
  using table = std::map<group_t<Group, P>, subtotal>;

  group_sums(const Group& group, const Weight& weight) : group_{group}, weight_{weight} {}

  void operator()(const state_t<P>& solution) {
    subtotal& found = subtotal_of(group_(solution));
    ++found.solutions;
    found.weights(solution);
  }

  void merge(const group_sums& other) {
    for (const auto& [group, more] : other.subtotals_) {
      subtotal& found = subtotal_of(group);
      found.solutions += more.solutions;
      found.weights.merge(more.weights);
    }
  }

  table take() {
    recent_ = {};
    return std::exchange(subtotals_, {});
  }

 private:
  subtotal& subtotal_of(const group_t<Group, P>& group) {
    if constexpr (machine_integer<group_t<Group, P>>) {
      auto*& entry = recent_[static_cast<std::size_t>(group) % recent_.size()];
      if (entry == nullptr || entry->first != group) entry = &look_up(group);
      return entry->second;
    } else {
      return look_up(group).second;
    }
  }

  BACKTRACK_NOINLINE typename table::value_type& look_up(const group_t<Group, P>& group) {
    return *subtotals_.try_emplace(group, weight_).first;
  }

  const Group& group_;
  const Weight& weight_;
  table subtotals_;
  std::array<typename table::value_type*, 64> recent_{};  ///< by the low bits of an integer group
};

template <problem P, grouping_for<P> Group, weight_for<P> Weight>
class count_by_question final : public question_for<P>, mergeable_answer {
  using group_type = group_t<Group, P>;
  static constexpr bool is_storable = machine_integer<group_type>;

 public:
  class worker_type final : public lane_worker<P> {
   public:
    explicit worker_type(count_by_question& asked) : lane_worker<P>{asked}, question_{asked} {}

    time_slice advance(budget given) override { return this->walk(*this, given); }

    void publish(const path& from) override {
      lane_worker<P>::publish(from);
      for (auto& [group, found] : groups_.take())
        add_to(question_.totals_[group], found.weights.take_total(found.solutions));
    }

    solution_reply solution(const state_t<P>& state, const node& /*here*/) {
      if (!this->count(1)) return solution_reply::refuse;
      groups_(state);
      return solution_reply::go_on;
    }

    template <suits_lanes Same>
    entry_decision offer(lanes<Same>& to, const state_t<P>& top, std::size_t depth, budget spent) {
      group_sums<P, Group, Weight> below{question_.group_, question_.weight_};
      return to.attempt(top, depth, spent, unlimited, below, [&](const lane_count& found) {
        if (!this->count(found.solutions)) return false;
        groups_.merge(below);
        return true;
      });
    }

   private:
    count_by_question& question_;
    group_sums<P, Group, Weight> groups_{question_.group_, question_.weight_};  ///< of this slice
  };

  count_by_question(const P& p, const Group& group, const Weight& weight, const options& chosen)
      : question_for<P>{p,
                        chosen,
                        {.name = "count_by", .has_lanes = suits_lanes<P>, .calls_user = true}},
        group_{group},
        weight_{weight} {
    if (is_storable) this->mergeable = this;
  }

  std::unique_ptr<worker> make_worker() override {
    return make_derived<worker, worker_type>(*this);
  }

  std::unique_ptr<tree_cursor> make_cursor() override {
    return this->cursor_hashing([this](fingerprint_hash& hash, const state_t<P>& solution) {
      hash.add_roughly(group_(solution));
      hash_weight(hash, weight_, solution);
    });
  }

  result<std::map<group_type, big_count>> finish(const search_summary& ended) {
    return this->make_result(std::move(totals_), ended);
  }

 private:
  partial_result save() const override {
    partial_result found = found_so_far(this->solutions, this->left_out.where);
    if constexpr (is_storable) {
      for (const auto& [group, total] : totals_)
        found.groups.push_back({pack_integer(big_count{+group}), pack_integer(total)});
    }
    return found;
  }

  void merge(const partial_result& found) override {
    this->merge_counts(found);
    if constexpr (is_storable) {
      for (const auto& [group, total] : found.groups)
        add_to(totals_[static_cast<group_type>(group.low_bits())], total);
    }
  }

  const Group& group_;
  const Weight& weight_;
  std::map<group_type, big_count> totals_;
};

}  // namespace backtrack::detail
