// What `count` and `sum` have in common, with or without a key.
#pragma once

#include "backtrack/detail/engines/lanes/rows.hpp"
#include "backtrack/detail/questions/base.hpp"
#include "backtrack/detail/questions/running_total.hpp"

namespace backtrack::detail {

template <problem P>
class totals_question : public question_for<P>, mergeable_answer {
 public:
  totals_question(const P& p, const options& chosen, bool counts)
      : question_for<P>{p,
                        chosen,
                        {.name = counts ? "count" : "sum",
                         .has_lanes = suits_lanes<P>,
                         .calls_user = !counts,
                         .overcounted_in_format_1 = suits_lanes<P> || (counts && has_key<P>)}} {
    this->mergeable = this;
  }

  BACKTRACK_NOINLINE result<big_count> finish(const search_summary& ended) {
    // A checkpoint may come from a run with a higher limit.
    const std::optional<std::uint64_t>& limit = this->settings.solution_limit;
    if (!this->traits.calls_user && limit && this->solutions > *limit)
      total_ = this->solutions = *limit;
    this->solutions = whole_ ? whole_->solutions : this->solutions;
    return this->make_result(whole_ ? whole_->total : total_, ended);
  }

  /// Another search has counted the whole tree. What the walkers still add is part of that.
  void settle(const big_count& total) {
    whole_ = {total, total < unlimited ? static_cast<std::uint64_t>(total) : unlimited};
    this->is_answered = true;
  }

 protected:
  big_count total_;

 private:
  partial_result save() const final {
    partial_result found =
        found_so_far(whole_ ? whole_->solutions : this->solutions, this->left_out.where);
    found.total = pack_integer(whole_ ? whole_->total : total_);
    return found;
  }

  void merge(const partial_result& found) final {
    this->merge_counts(found);
    add_to(total_, found.total);
  }

  struct whole_count {
    big_count total;
    std::uint64_t solutions;
  };
  std::optional<whole_count> whole_;
};

}  // namespace backtrack::detail
