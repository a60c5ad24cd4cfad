// `count_by_depth`. With a key, the counts below each key are worked out once, by depth from there.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <utility>
#include <vector>

#include "backtrack/detail/questions/memoizing_worker.hpp"
#include "backtrack/detail/questions/running_total.hpp"
#include "backtrack/detail/questions/with_layers.hpp"
#include "backtrack/detail/tables/depth_counts.hpp"

namespace backtrack::detail {

template <problem P>
class count_by_depth_question final : public question_for<P>, mergeable_answer {
  using table_type = table_if_keyed<P, depth_counts>;

 public:
  class worker_type final : public table_type::worker_base {
   public:
    explicit worker_type(count_by_depth_question& asked)
        : table_type::worker_base{asked, asked.table_}, question_{asked} {}

    time_slice advance(budget given) override { return this->walker_.walk(*this, given); }

    void publish(const path& from) override {
      worker_for<P>::publish(from);
      const depth_counts found = std::exchange(found_, {});
      for (std::size_t depth = found.first(); depth < found.end(); ++depth)
        add_to(question_.total_at(depth), found.at(depth));
    }

    solution_reply solution(const state_t<P>& /*state*/, const node& here) {
      if (!this->count(1)) return solution_reply::refuse;
      found_.add_one(here.depth);
      if constexpr (has_key<P>) {
        if (depth_counts* const parents = this->memoizer_.innermost()) parents->add_one(1);
      }
      return solution_reply::go_on;
    }

    entry_decision enter([[maybe_unused]] const state_t<P>& state,
                         [[maybe_unused]] const node& here, budget /*spent*/) {
      if constexpr (has_key<P>) {
        const auto accept = [&](const depth_counts& known) {
          if (!this->count(known.saturated())) return false;
          found_.add(known, here.depth);
          return true;
        };
        return {.descend = !this->memoizer_.recall(state, here.depth, accept)};
      }
      return {};
    }

   private:
    count_by_depth_question& question_;
    depth_counts found_;  ///< in this slice
  };

  count_by_depth_question(const P& p, const options& chosen)
      : question_for<P>{p, chosen, {.name = "count_by_depth"}} {
    this->mergeable = this;
  }

  std::unique_ptr<worker> make_worker() override {
    return make_derived<worker, worker_type>(*this);
  }

  static constexpr bool is_by_depth = true;
  void settle(std::vector<big_count> totals, std::uint64_t found) {
    totals_ = std::move(totals);
    this->solutions = found;
  }

  result<std::vector<big_count>> finish(const search_summary& ended) {
    return this->make_result(std::move(totals_), ended);
  }

 private:
  big_count& total_at(std::size_t depth) {
    totals_.resize(std::max(totals_.size(), depth + 1));
    return totals_[depth];
  }

  partial_result save() const override {
    partial_result found = found_so_far(this->solutions, this->left_out.where);
    for (std::size_t depth = 0; depth < totals_.size(); ++depth) {
      if (totals_[depth] != 0)
        found.groups.push_back({pack_integer(depth), pack_integer(totals_[depth])});
    }
    return found;
  }

  void merge(const partial_result& found) override {
    this->merge_counts(found);
    for (const auto& [depth, total] : found.groups)
      add_to(total_at(static_cast<std::size_t>(depth.low_bits())), total);
  }

  table_type table_{*this};
  std::vector<big_count> totals_;
};

}  // namespace backtrack::detail
