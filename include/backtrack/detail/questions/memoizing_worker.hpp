// A worker that looks up subtrees in a transposition table, and stores those that it finishes.
#pragma once

#include <cstddef>
#include "backtrack/detail/questions/base.hpp"
#include "backtrack/detail/tables/memoizer.hpp"

namespace backtrack::detail {

/// The one that derives from it calls `memoizer_.recall` on entering a node.
template <has_key P, table_value Value>
class memoizing_worker : public worker_for<P> {
 public:
  memoizing_worker(question_for<P>& asked, transposition_table<P, Value>& table,
                   std::size_t extra_bytes_per_depth = 0)
      : worker_for<P>{asked, memoizer<P, Value>::bytes_per_depth + extra_bytes_per_depth},
        memoizer_{table} {}

  void clear() final {
    worker_for<P>::clear();
    memoizer_.clear();
  }

  void leave() { memoizer_.leave(); }

 protected:
  memoizer<P, Value> memoizer_;
};

/// A question's transposition table, and the base of its workers. Without a key there is no table.
template <problem P, table_value Value>
struct table_if_keyed {
  explicit table_if_keyed(question_for<P>& /*asked*/) {}

  struct worker_base : worker_for<P> {
    worker_base(question_for<P>& asked, table_if_keyed& /*own*/,
                std::size_t extra_bytes_per_depth = 0)
        : worker_for<P>{asked, extra_bytes_per_depth} {}
  };
};

template <problem P, table_value Value>
  requires has_key<P>
struct table_if_keyed<P, Value> {
  explicit table_if_keyed(question_for<P>& asked) : table{asked.subject, asked.limits} {
    asked.cache = &table;
  }

  struct worker_base : memoizing_worker<P, Value> {
    worker_base(question_for<P>& asked, table_if_keyed& own, std::size_t extra_bytes_per_depth = 0)
        : memoizing_worker<P, Value>{asked, own.table, extra_bytes_per_depth} {}
  };

  transposition_table<P, Value> table;
};

}  // namespace backtrack::detail
