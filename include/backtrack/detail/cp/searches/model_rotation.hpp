// *Model rotation.* An assignment that breaks just one requirement of a core shows that this one is
// needed. Changing one of its variables often mends it and breaks just one other, with no search.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "backtrack/detail/cp/formulas/evaluate.hpp"
#include "backtrack/detail/cp/formulas/specification.hpp"

namespace backtrack::cp::detail {

/// What is known of a requirement, in the search for a minimal core.
enum class verdict : std::uint8_t { suspect, needed, innocent };

class model_rotation {
 public:
  /// There is a verdict for each switch. The caller keeps them up to date.
  model_rotation(const specification& written, const std::vector<verdict>& verdicts)
      : written_{written},
        verdicts_{verdicts},
        variables_of_(verdicts.size() + written.domains.size()),
        uses_(written.variables.size()) {
    for (std::size_t i = 0; i < variables_of_.size(); ++i) {
      if (!counts(i)) continue;
      for (const formula* part : topological_order{condition(i)}) {
        if (part->what != kind::variable) continue;
        variables_of_[i].push_back(part->index);
        uses_[part->index].push_back(i);
      }
    }
  }

  /// The values break only that requirement.
  void start(std::vector<integer> values, std::size_t broken) {
    values_ = std::move(values);
    path_ = {{broken}};
  }

  bool is_done() const { return path_.empty(); }
  void stop() { path_.clear(); }
  std::uint64_t effort() const { return effort_; }

  /// Tries one change. Returns the requirement that it has found to be needed, if any.
  std::optional<std::size_t> step() {
    turn& last = path_.back();
    const std::vector<std::size_t>& own = variables_of_[last.broken];
    if (last.changed)
      values_[own[(last.tries - 1) / changes]] = *std::exchange(last.changed, std::nullopt);
    if (last.tries == changes * own.size() || own.size() > 8) {
      path_.pop_back();
      return std::nullopt;
    }
    const formula& x = *written_.variables[own[last.tries / changes]];
    const auto nth = static_cast<integer>(last.tries++ % changes);
    const integer value = x.max - x.min < integer{changes}
                              ? x.min + nth
                              : values_[x.index] + (nth % 2 == 0 ? 1 : -1) * (nth / 2 + 1);
    if (value < x.min || value > x.max || value == values_[x.index]) return std::nullopt;
    last.changed = std::exchange(values_[x.index], value);
    if (!holds(last.broken)) return std::nullopt;
    std::optional<std::size_t> broken;
    for (const std::size_t each : uses_[x.index]) {
      if (!counts(each) || holds(each)) continue;
      if (broken || each >= verdicts_.size() || verdicts_[each] == verdict::needed)
        return std::nullopt;
      broken = each;
    }
    if (broken) path_.push_back({*broken});
    return broken;
  }

 private:
  static constexpr std::size_t changes = 4;  ///< for each variable

  struct turn {
    std::size_t broken;
    std::size_t tries = 0;
    std::optional<integer> changed{};  ///< the value before the last of those
  };

  /// After those with a verdict come the listed values of variables.
  const formula& condition(std::size_t i) const {
    if (i >= verdicts_.size()) return *written_.domains[i - verdicts_.size()];
    return i < written_.requirements.size() ? *written_.requirements[i].condition
                                            : *written_.objective->defined;
  }
  bool counts(std::size_t i) const {
    return i >= verdicts_.size() || verdicts_[i] != verdict::innocent;
  }

  bool holds(std::size_t i) {
    effort_ += 64 * variables_of_[i].size();
    return evaluate(condition(i), [this](const formula& x) { return values_[x.index]; }) != 0;
  }

  const specification& written_;
  const std::vector<verdict>& verdicts_;
  std::vector<std::vector<std::size_t>> variables_of_;  ///< by condition
  std::vector<std::vector<std::size_t>> uses_;          ///< by variable
  std::vector<integer> values_;
  std::vector<turn> path_;
  std::uint64_t effort_ = 0;
};

}  // namespace backtrack::cp::detail
