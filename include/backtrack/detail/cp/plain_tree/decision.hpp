// The moves of a model.
#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <ostream>
#include <string>
#include "backtrack/detail/cp/kernel/fact.hpp"

namespace backtrack::cp::detail {

struct decision {
  std::optional<fact> assumed;  ///< none for *go on*, which resumes work that has paused

  bool operator==(const decision&) const = default;

  std::string text(const std::string& variable) const {
    if (!assumed) return "go on propagating";
    constexpr std::array signs{" = ", " != ", " <= ", " > "};
    return variable + signs.at(static_cast<std::size_t>(assumed->what)) +
           std::to_string(assumed->value);
  }

  /// The variables are x0, x1 and so on, in the order in which they were made.
  std::string text() const { return text(assumed ? 'x' + std::to_string(assumed->id - 1) : ""); }
  friend std::ostream& operator<<(std::ostream& out, const decision& d) { return out << d.text(); }
};

/// The candidates of a state.
struct decisions {
  std::array<decision, 2> moves{};
  std::size_t count = 0;

  const decision* begin() const { return moves.data(); }
  const decision* end() const { return moves.data() + count; }
  std::size_t size() const { return count; }
};

}  // namespace backtrack::cp::detail
