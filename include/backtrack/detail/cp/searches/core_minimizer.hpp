// Finds a minimal *unsatisfiable core*: requirements that can't hold together. Each has a switch,
// and the first query assumes that all are on. A proof names the switches that it has used, and
// each of those is then left off in turn.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <utility>
#include <vector>
#include "backtrack/detail/cp/searches/model_rotation.hpp"
#include "backtrack/detail/cp/searches/scheduler.hpp"
#include "backtrack/detail/cp/solver/solver.hpp"

namespace backtrack::cp::detail {

class core_minimizer final : public search {
 public:
  /// The model has switches.
  core_minimizer(std::shared_ptr<const clause_model> model, shared_limits& limits,
                 std::vector<std::size_t>& culprits)
      : solver_{std::move(model), {}, 0, limits},
        culprits_{culprits},
        verdicts_(solver_.model().switches.size(), verdict::suspect) {
    assume();
  }

  event step() override {
    if (rotation_ && !rotation_->is_done()) return rotate();
    const solver::event last = solver_.step();
    if (last == solver::event::decided) return event::node;
    if (last == solver::event::unsatisfiable) {
      drop_all_but(solver_.core());
      return ask_next();
    }
    if (last != solver::event::satisfiable) return event::work;
    if (!left_off_) return event::finished;  // the model has a solution
    if (!rotation_) rotation_.emplace(solver_.model().written, verdicts_);
    std::vector<integer> values;
    for (const formula_ptr& x : solver_.model().written.variables)
      values.push_back(solver_.domains()[id_of(*x)].min);
    rotation_->start(std::move(values), *left_off_);
    settle(*left_off_, verdict::needed);
    return event::work;
  }

 private:
  fact is_on(std::size_t requirement) const {
    return {relation::above, solver_.model().switches[requirement], 0};
  }

  /// For good.
  void settle(std::size_t requirement, verdict found) {
    verdicts_[requirement] = found;
    solver_.require(found == verdict::needed ? is_on(requirement) : !is_on(requirement));
  }

  /// Each requirement that it finds pays for more of it, and so does the solver's effort.
  event rotate() {
    if (const std::optional<std::size_t> needed = rotation_->step()) {
      settle(*needed, verdict::needed);
      ++rotated_;
    }
    if (rotation_->effort() > solver_.effort() / 8 + 10'000 * (rotated_ + 1)) rotation_->stop();
    return rotation_->is_done() ? ask_next() : event::work;
  }

  event ask_next() {
    const auto last = std::find(verdicts_.rbegin(), verdicts_.rend(), verdict::suspect);
    if (last == verdicts_.rend()) return event::finished;
    left_off_ = static_cast<std::size_t>(verdicts_.rend() - last) - 1;
    assume();
    return event::work;
  }

  void assume() {
    std::vector<fact> on;
    for (std::size_t i = 0; i < verdicts_.size(); ++i) {
      if (verdicts_[i] == verdict::suspect && i != left_off_) on.push_back(is_on(i));
    }
    solver_.ask(std::move(on));
  }

  void drop_all_but(std::vector<fact> core) {
    std::ranges::sort(core, {}, &fact::id);
    culprits_.clear();
    for (std::size_t i = 0; i < verdicts_.size(); ++i) {
      if (verdicts_[i] == verdict::suspect &&
          !std::ranges::binary_search(core, is_on(i).id, {}, &fact::id))
        settle(i, verdict::innocent);
      if (verdicts_[i] != verdict::innocent) culprits_.push_back(i);
    }
  }

  solver solver_;
  std::vector<std::size_t>& culprits_;
  std::vector<verdict> verdicts_;  ///< by requirement
  std::optional<std::size_t> left_off_;
  std::optional<model_rotation> rotation_;
  std::uint64_t rotated_ = 0;
};

}  // namespace backtrack::cp::detail
