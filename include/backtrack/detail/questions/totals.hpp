// What `count` and `sum` have in common, with or without a key.
#pragma once

#include <cstdint>
#include <utility>

#include "backtrack/big_count.hpp"
#include "backtrack/detail/engines/lanes/kernel.hpp"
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

  void note_engines(std::uint64_t nodes, std::uint64_t in_lanes) {
    nodes_ += nodes;
    nodes_in_lanes_ += in_lanes;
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

  result<big_count> answer(const summary& ended) {
    result<big_count> made = make_result(std::move(total_), ended, solutions_);
    const bool simd = this->settings().engine == engine::simd || nodes_in_lanes_ > nodes_ / 2;
    made.stats.used = simd ? engine::simd : engine::scalar;
    return made;
  }

 private:
  big_count total_;
  std::uint64_t solutions_ = 0;
  std::uint64_t nodes_ = 0;  ///< those walked here and now, unlike the statistics
  std::uint64_t nodes_in_lanes_ = 0;
};

}  // namespace backtrack::detail
