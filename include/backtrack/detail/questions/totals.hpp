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
    return this->make_result(total_, ended);
  }

 protected:
  big_count total_;

 private:
  partial_result save() const final {
    partial_result found = found_so_far(this->solutions, this->left_out.where);
    found.total = pack_integer(total_);
    return found;
  }

  void merge(const partial_result& found) final {
    this->merge_counts(found);
    add_to(total_, found.total);
  }
};

}  // namespace backtrack::detail
