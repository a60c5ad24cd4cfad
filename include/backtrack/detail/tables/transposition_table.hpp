// What is known of the subtrees below a problem's keys.
#pragma once

#include <cstddef>
#include <cstdint>
#include "backtrack/detail/problem/members.hpp"
#include "backtrack/detail/tables/cache_table.hpp"

namespace backtrack::detail {

template <has_key P>
struct key_hasher {
  std::uint64_t operator()(const key_t<P>& value, std::size_t depth) const {
    return mix64(hash_of<P>(value) + depth * 0x9e3779b97f4a7c15);
  }
};

template <has_key P, table_value Value>
class transposition_table final : public cache_table<key_t<P>, Value, key_hasher<P>> {
 public:
  transposition_table(const P& p, shared_limits& limits)
      : cache_table<key_t<P>, Value, key_hasher<P>>{limits},
        problem_{p},
        has_depths_{limits.depth_limit() != open_end} {}

  const P& subject() const { return problem_; }

  table_key<key_t<P>> key_of(const state_t<P>& state, std::size_t depth) const {
    table_key<key_t<P>> made{problem_.key(state), has_depths_ ? depth : 0, 0};
    made.hash = key_hasher<P>{}(made.key, made.depth);
    return made;
  }

 private:
  const P& problem_;
  bool has_depths_;
};

}  // namespace backtrack::detail
