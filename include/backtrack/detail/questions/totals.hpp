// What `count` and `sum` have in common, with or without a key.
#pragma once

#include <cstdint>

#include "backtrack/big_count.hpp"
#include "backtrack/detail/engines/lanes/rows.hpp"
#include "backtrack/detail/questions/walking.hpp"

namespace backtrack::detail {

/// A running total, and its form in a record.
template <problem P>
class totals_question : public question_on<P> {
 public:
  totals_question(const P& p, const options& settings, const char* name)
      : question_on<P>{
            p, settings, {.name = name, .resumable = true, .has_lanes = suits_lanes<P>}} {}

  void add(const big_count& total, std::uint64_t solutions) {
    total_ += total;
    solutions_ = saturating_add(solutions_, solutions);
  }

  findings save() const final {
    findings found{solutions_, total_.str()};
    if (this->hidden_by_depth()) found.left_out.emplace();
    return found;
  }

  void absorb(const findings& found) final {
    add(big_count{found.total}, found.solutions);
    if (found.left_out) this->shared().leave_out();
  }

  result<big_count> answer(const summary& ended) const {
    return make_result(total_, ended, solutions_);
  }

 private:
  big_count total_;
  std::uint64_t solutions_ = 0;
};

}  // namespace backtrack::detail
