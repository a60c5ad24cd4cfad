// What `count` and `sum` have in common, with or without a key.
#pragma once

#include "backtrack/detail/engines/lanes/rows.hpp"
#include "backtrack/detail/questions/base.hpp"
#include "backtrack/detail/questions/running_total.hpp"

namespace backtrack::detail {

template <problem P>
class totals_question : public question_for<P>, mergeable_answer {
 public:
  totals_question(const P& p, const options& chosen, const char* name)
      : question_for<P>{p, chosen, {.name = name, .has_lanes = suits_lanes<P>}} {
    this->mergeable = this;
  }

  result<big_count> finish(const search_summary& ended) const {
    return this->make_result(total_, ended);
  }

 protected:
  big_count total_;

 private:
  partial_result save() const final {
    return {.solutions = this->solutions,
            .total = pack_integer(total_),
            .left_out = this->left_out.where};
  }

  void merge(const partial_result& found) final {
    this->merge_counts(found);
    add_to(total_, found.total);
  }
};

}  // namespace backtrack::detail
