// A worker that looks up subtrees in a transposition table, and stores those that it finishes.
#pragma once

#include "backtrack/detail/questions/base.hpp"
#include "backtrack/detail/tables/memoizer.hpp"

namespace backtrack::detail {

/// The one that derives from it calls `memoizer_.recall` on entering a node.
template <has_key P, table_value Value>
class memoizing_worker : public worker_for<P> {
 public:
  memoizing_worker(question_for<P>& asked, transposition_table<P, Value>& table)
      : worker_for<P>{asked, memoizer<P, Value>::bytes_per_depth}, memoizer_{table} {}

  void clear() final {
    worker_for<P>::clear();
    memoizer_.clear();
  }

  void leave() { memoizer_.leave(); }

 protected:
  memoizer<P, Value> memoizer_;
};

}  // namespace backtrack::detail
