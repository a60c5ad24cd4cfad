// The checks that files of formats 1 and 2 were saved under.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>

#include "backtrack/detail/checkpoint/file_format.hpp"

namespace backtrack::detail {

/// Hashes what is seen on some fixed random ways down.
inline std::uint64_t old_fingerprint(question& asked, std::uint64_t version,
                                     std::optional<std::uint64_t> identity) {
  constexpr int probes = 32;
  constexpr std::size_t deepest = 256;
  constexpr std::size_t widest = 256;
  constexpr std::size_t enough = 8192;  // candidates in all

  const std::size_t last_depth = std::min(deepest, asked.limits.depth_limit());
  fingerprint_hash shape{version == 1};
  asked.mergeable->identify(shape);
  if (identity) shape.add(*identity);
  const std::unique_ptr<tree_cursor> cursor = asked.make_cursor();
  stable_rng random{1};
  node_info info;
  std::size_t seen = 0;
  for (int probe = 0; probe < probes && seen < enough; ++probe) {
    cursor->restart();
    for (std::size_t depth = 0; depth <= last_depth; ++depth) {
      hash_node(*cursor, widest, info, shape);
      seen += info.seen;
      if (info.feasible.empty() || depth == last_depth) break;
      if (!cursor->descend(info.feasible[random.below(info.feasible.size())])) break;
    }
  }
  return shape.value();
}

/// The problem may have got its identity since, as a checkpoint now needs that or a label.
inline bool has_old_fingerprint(question& asked, const checkpoint_header& stored) {
  const std::optional<std::uint64_t> identity = asked.identify_problem().data;
  return stored.fingerprint.value == old_fingerprint(asked, stored.version, identity) ||
         (identity && stored.fingerprint.value == old_fingerprint(asked, stored.version, {}));
}

/// An empty label accepts any. What a program gave as `input` may now follow its label.
inline bool has_old_label(const checkpoint_header& stored, const std::string& label) {
  const std::string none = quoted_word("");
  if (stored.label == none || stored.label == label) return true;
  return stored.input.size() > none.size() &&
         label == stored.label.substr(0, stored.label.size() - 1) + "%20" + stored.input.substr(1);
}

}  // namespace backtrack::detail
