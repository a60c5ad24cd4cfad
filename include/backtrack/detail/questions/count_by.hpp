// `count_by`.
#pragma once

#include <concepts>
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

template <problem P, grouping_for<P> Group, weight_for<P> Weight>
class count_by_question final : public question_for<P>, mergeable_answer {
  using group_type = group_t<Group, P>;
  static constexpr bool is_storable = machine_integer<group_type>;

 public:
  class worker_type final : public worker_for<P> {
   public:
    explicit worker_type(count_by_question& asked) : worker_for<P>{asked}, question_{asked} {}

    time_slice advance(budget given) override { return this->walker_.walk(*this, given); }

    void publish(const path& from) override {
      worker_for<P>::publish(from);
      for (auto& [group, found] : std::exchange(groups_, {}))
        add_to(question_.totals_[group], found.weights.take_total(found.solutions));
    }

    solution_reply solution(const state_t<P>& state, const node& /*here*/) {
      if (!this->count(1)) return solution_reply::refuse;
      subtotal& found =
          groups_.try_emplace(question_.group_(state), question_.weight_).first->second;
      ++found.solutions;
      found.weights(state);
      return solution_reply::go_on;
    }

   private:
    struct subtotal {
      explicit subtotal(const Weight& weight) : weights{weight} {}
      weight_sum<P, Weight> weights;
      std::uint64_t solutions = 0;
    };

    count_by_question& question_;
    std::map<group_type, subtotal> groups_;  ///< of this slice
  };

  count_by_question(const P& p, const Group& group, const Weight& weight, const options& chosen)
      : question_for<P>{p, chosen, {.name = "count_by"}}, group_{group}, weight_{weight} {
    if (is_storable) this->mergeable = this;
  }

  std::unique_ptr<worker> make_worker() override { return std::make_unique<worker_type>(*this); }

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
    partial_result found{.solutions = this->solutions, .left_out = this->left_out.where};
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
