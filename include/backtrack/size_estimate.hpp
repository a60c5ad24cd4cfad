// What `estimate` returns.
#pragma once

namespace backtrack {

/// The size of the whole tree, with no cache or bound. All is infinite if it seems endless. The
/// errors are standard errors, and are too low where a rare branch holds much of the tree.
struct size_estimate {
  double nodes = 0;
  double solutions = 0;
  double nodes_error = 0;
  double solutions_error = 0;
};

}  // namespace backtrack
