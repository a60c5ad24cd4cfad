// When a solver starts again from its root. A *run* lasts from one restart to the next.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>

namespace backtrack::cp::detail {

/// Term `i`, from 1, of 1 1 2 1 1 2 4 1 1 2 ...
constexpr std::uint64_t luby(std::uint64_t i) {
  while (!std::has_single_bit(i + 1)) i -= std::bit_floor(i) - 1;
  return (i + 1) / 2;
}

/// The first run follows the model's own order. If that has branching rules, so does every second
/// one. The others follow the activities.
class restart_schedule {
 public:
  /// Unless `forced_length` is 0, each run has that many conflicts.
  restart_schedule(bool has_rules, std::uint64_t forced_length)
      : has_rules_{has_rules}, forced_length_{forced_length} {}

  std::uint64_t restarts() const { return restarts_; }
  bool follows_model() const { return restarts_ == 0 || (has_rules_ && restarts_ % 2 == 0); }

  /// Given the number of all conflicts so far.
  bool is_due(std::uint64_t conflicts) const { return conflicts - start_ >= length(); }
  void restart(std::uint64_t conflicts) {
    ++restarts_;
    start_ = conflicts;
  }

  /// Takes the glue of each clause that is learned. Returns whether the latest are so much worse
  /// than usual that the run should go back to the root, and go on from there.
  bool has_gone_astray(std::uint32_t glue) {
    recent_glue_ += (glue - recent_glue_) / 32;
    usual_glue_ +=
        (glue - usual_glue_) / static_cast<double>(std::min<std::uint64_t>(++glues_, 4096));
    if (follows_model() || glues_ < last_astray_ + 50 || recent_glue_ < 1.1 * usual_glue_)
      return false;
    last_astray_ = glues_;
    return true;
  }

  std::uint64_t shortest_run = 100;  ///< in conflicts

 private:
  std::uint64_t length() const {
    if (forced_length_ != 0) return forced_length_;
    return restarts_ == 0 && has_rules_ ? 1000 : shortest_run * luby(restarts_ / 2 + 1);
  }

  bool has_rules_;
  std::uint64_t forced_length_;
  std::uint64_t restarts_ = 0;
  std::uint64_t start_ = 0;
  double recent_glue_ = 0;
  double usual_glue_ = 0;
  std::uint64_t glues_ = 0;
  std::uint64_t last_astray_ = 0;
};

}  // namespace backtrack::cp::detail
