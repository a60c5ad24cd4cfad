// What `verify` reports.
#pragma once

#include <string>

#include "backtrack/path.hpp"

namespace backtrack {

/// A broken promise. `replay(p, path)` gives the state at which it shows.
struct finding {
  std::string message;
  backtrack::path path;
};

}  // namespace backtrack
