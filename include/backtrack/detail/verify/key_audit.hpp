// Compares the subtrees of states that share a key.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <unordered_map>

#include "backtrack/detail/verify/finding_set.hpp"
#include "backtrack/detail/verify/state_comparator.hpp"

namespace backtrack::detail {

/// What an inspection found at and below one node.
struct subtree_facts {
  std::uint64_t solutions = 0;
  bool whole = true;              ///< whether that is all of them
  std::optional<path> witness{};  ///< the path of one, from the root
};

template <erased P>
class key_audit {
  using state = state_t<P>;

 public:
  void see(const P& p, const state& here, const path& where, const subtree_facts& facts,
           finding_set& found) {
    if (!p.has(member::key)) return;
    const auto [entry, is_new] = seen_.try_emplace(p.key(here), occurrence{where, facts});
    occurrence& other = entry->second;
    if (is_new || other.where == where || !found.wants("key", where.size())) return;
    const bool counts_differ = (facts.whole && other.facts.solutions > facts.solutions) ||
                               (other.facts.whole && facts.solutions > other.facts.solutions);
    if (counts_differ || (other.facts.witness && !follows(p, here, other))) {
      found.report("key",
                   "is the same here and at " + spell(other.where) +
                       ", but other moves lead to solutions from there",
                   where);
    }
    if (!other.facts.witness && facts.witness) other = {where, facts};
  }

 private:
  struct occurrence {
    path where;
    subtree_facts facts;
  };

  /// Whether the moves from `other` to its witness also lead from `start` to a solution.
  static bool follows(const P& p, const state& start, const occurrence& other) {
    if (!p.is.compares_moves) return true;
    const path& witness = *other.facts.witness;
    std::optional<state> theirs{p.root()};
    std::optional<state> mine{start};
    for (std::size_t depth = 0; theirs && depth < witness.size(); ++depth) {
      if (depth >= other.where.size()) {
        if (p.is_final(*mine)) return false;
        const std::optional<std::size_t> index = same_move(p, *mine, *theirs, witness[depth]);
        if (!index) return true;
        mine = child_at(p, *mine, *index);
        if (!mine) return false;
      }
      theirs = child_at(p, *theirs, witness[depth]);
    }
    return !theirs || p.is_solution(*mine);
  }

  /// Where the candidates of `mine` have move `index` of `theirs`; past their end if they haven't;
  /// nothing if there are too many to tell.
  static std::optional<std::size_t> same_move(const P& p, const state& mine, const state& theirs,
                                              std::size_t index) {
    std::size_t place = 0;
    const bool exists = with_move(p, theirs, index, [&](const move_t<P>& wanted) {
      candidate_list<P> list{p, mine};
      for_each_move(list, 0, [&](const move_t<P>& move, std::size_t /*index*/) {
        return p.differ(move, wanted) && ++place < widest_inspection;
      });
      return true;
    });
    return exists && place < widest_inspection ? std::optional{place} : std::nullopt;
  }

  std::unordered_map<key_t<P>, occurrence, boost::hash<key_t<P>>> seen_;
};

}  // namespace backtrack::detail
