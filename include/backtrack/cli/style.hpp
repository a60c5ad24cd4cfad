// How a program answers, where the flags leave it open.
#pragma once

#include <string>

#include "backtrack/detail/platform/language.hpp"

namespace backtrack::cli {

/// What a program can be asked of a problem, apart from its optimum.
enum class question { list, first, count, sample };

struct style {
  question usual = question::list;  ///< what to ask when no flag says
  std::string none{};               ///< the line to print when there is no solution, if any
};

}  // namespace backtrack::cli
