// The loop of `verify`: small exhaustive searches, first from the root and then from random nodes.
// It makes each state by copying, and trusts nothing else.
#pragma once

#include <algorithm>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>
#include "backtrack/detail/erased/typed_problem.hpp"
#include "backtrack/detail/support/compilation.hpp"
#include "backtrack/detail/verify/breadth_first_audit.hpp"

#include "backtrack/detail/support/clock.hpp"
#include "backtrack/detail/verify/bound_audit.hpp"
#include "backtrack/detail/verify/depth_probe.hpp"
#include "backtrack/detail/verify/dominance_audit.hpp"
#include "backtrack/detail/verify/finding_set.hpp"
#include "backtrack/detail/verify/key_audit.hpp"
#include "backtrack/detail/verify/purity_audit.hpp"
#include "backtrack/detail/verify/reversal_audit.hpp"

namespace backtrack::detail {

template <erased P>
class inspector {
  using state = state_t<P>;

 public:
  explicit inspector(const P& p) : problem_{p}, comparator_{p}, purity_{p} {}

  std::vector<finding> run(const branch_finder& find_endless_branch) {
    bool covered = false;
    // Shallow searches come first, because their findings have short paths.
    for (std::size_t depth = 1; depth <= 4 && !covered; ++depth)
      covered = sub_search(0, depth, 1000, time_allowed / 20);
    for (const bool by_value : {false, true}) {
      if (!covered && !unreliable_ && problem_.has(member::key) && findings_.wants("key", open_end))
        breadth_first_audit<P>{problem_, by_value}.run(findings_);
    }
    if (!unreliable_ && problem_.has(member::reversible_goal))
      reversal_audit<P>{problem_}.run(findings_);
    const clock::time_point start = clock::now();
    if (!covered) covered = sub_search(0, deepest, 30'000, time_allowed / 3);
    for (int round = 0;
         round < 300 && !covered && !unreliable_ && clock::now() < start + time_allowed; ++round) {
      const std::size_t random_depth = round % 2 == 0 ? deepest : random_.below(deepest_seen_ + 1);
      sub_search(random_depth, deepest, 400, time_allowed / 10);
    }
    if (covered || unreliable_ || !find_endless_branch) return findings_.take();
    if (std::optional<endless_branch> found = find_endless_branch(too_deep_.value_or(path{}))) {
      found->start.resize(std::min<std::size_t>(found->start.size() - 1, 16));
      findings_.report(
          "the tree",
          "seems to have no bottom: below this node the search was at depth " +
              std::to_string(found->depth) +
              " and still going down. If moves run in cycles, add a `key` and ask `shortest`",
          found->start);
    }
    return findings_.take();
  }

 private:
  /// It recurses, so it goes no deeper than this. The depth probe takes over there.
  static constexpr std::size_t deepest = 600;

  static constexpr std::chrono::milliseconds time_allowed{700};

  struct bounds {
    bound_audit<P, objective_sense::minimize> lower;
    bound_audit<P, objective_sense::maximize> upper;
    tightest_bound<objective_sense::minimize, std::size_t> least_depth;  ///< of a solution below
  };

  /// Above depth `random_depth` it starts at a random candidate. Returns whether it saw the whole
  /// tree.
  bool sub_search(std::size_t random_depth, std::size_t depth_limit, std::uint64_t nodes,
                  clock::duration time) {
    if (unreliable_) return false;
    deadline_ = clock::now() + time;
    random_depth_ = random_depth;
    depth_limit_ = depth_limit;
    nodes_left_ = nodes;
    const auto root = std::make_shared<const state>(problem_.root());
    changed_in_place_ = std::make_unique<state>(problem_.root());
    try {
      if (!is_repeatable(*root) || !agree("root", *root, *changed_in_place_)) return false;
      purity_.see(root, where_);
      return inspect(*root, {}).whole;
    } catch (const not_a_number& error) {
      return report_fatal(error.member, "returns a NaN");
    }
  }

  bool may_go_on() const { return !unreliable_ && clock::now() < deadline_; }

  subtree_facts inspect(const state& here, bounds given) {
    if (nodes_left_ == 0 || !may_go_on()) return {.whole = false};
    --nodes_left_;
    deepest_seen_ = std::max(deepest_seen_, where_.size());
    subtree_facts facts;
    given.lower.see_node(problem_, here, where_.size());
    given.upper.see_node(problem_, here, where_.size());
    if (problem_.is_solution(here)) {
      given.lower.see_solution(problem_, here, where_, findings_);
      given.upper.see_solution(problem_, here, where_, findings_);
      if (const auto& [depth, promised_at] = given.least_depth;
          depth > where_.size() || problem_.fewest_moves(here) > 0) {
        const auto end = where_.begin() + static_cast<std::ptrdiff_t>(
                                              depth > where_.size() ? promised_at : where_.size());
        findings_.report("fewest_moves",
                         "is more than the moves to the solution at " + spell(where_),
                         {where_.begin(), end});
      }
      facts = {1, true, where_};
      if (!problem_.is.extends_solutions) return facts;
    } else {
      given.least_depth.tighten(where_.size() + problem_.fewest_moves(here), where_.size());
    }
    dominance_.see(problem_, here, where_, findings_);
    inspect_children(here, given, facts);
    if (!unreliable_) keys_.see(problem_, here, where_, facts, findings_);
    return facts;
  }

  void inspect_children(const state& here, bounds& given, subtree_facts& facts) {
    std::size_t first = 0;
    if (where_.size() < random_depth_ && comparator_.difference(here, here) == nullptr &&
        !comparator_.feasible().empty()) {
      first = comparator_.feasible()[random_.below(comparator_.feasible().size())];
      facts.whole = first == 0;
    }
    candidate_list<P> list{problem_, here};
    std::size_t index = 0;
    for (auto at = list.load(); list.has_move(at); list.advance(at), ++index) {
      if (where_.size() == deepest && !too_deep_) too_deep_ = where_;
      if (index == widest_inspection || where_.size() == depth_limit_ || nodes_left_ == 0 ||
          !may_go_on()) {
        facts.whole = false;
        return;
      }
      const move_t<P> move = list.move(at);
      given.lower.see_candidate(problem_, here, move, where_.size());
      given.upper.see_candidate(problem_, here, move, where_.size());
      if (index < first || !problem_.feasible(here, move)) continue;
      subtree_facts below = try_move(here, move, index, given);
      facts.solutions += below.solutions;
      facts.whole = facts.whole && below.whole;
      if (!facts.witness) facts.witness = std::move(below.witness);
    }
  }

  subtree_facts try_move(const state& here, const move_t<P>& move, std::size_t index,
                         const bounds& given) {
    const auto child = std::make_shared<state>(here);
    const bool alive = try_apply(problem_, *child, move);
    if (!others_are_unchanged() || !applies_alike(here, move, alive ? child.get() : nullptr))
      return {.whole = false};
    const auto go_below = [&] {
      where_.push_back(index);
      const bool trusted = is_repeatable(*child) && (!problem_.has(member::undo) ||
                                                     is_intact(*child, "a move above this node"));
      if (trusted) purity_.see(child, where_);
      subtree_facts below = trusted ? inspect(*child, given) : subtree_facts{.whole = false};
      where_.pop_back();
      return below;
    };
    if (!problem_.has(member::undo)) return alive ? go_below() : subtree_facts{};
    // The same move on the one state that a walker would change and restore.
    subtree_facts below{.whole = false};
    with_move(problem_, *changed_in_place_, index, [&](const move_t<P>& same) {
      const void* const storage = problem_.storage_of_candidates(*changed_in_place_);
      try_apply(problem_, *changed_in_place_, same);
      below = alive ? go_below() : subtree_facts{};
      if (unreliable_) return false;
      problem_.undo(*changed_in_place_, same);
      return is_intact(here, "candidate " + std::to_string(index)) &&
             (storage == problem_.storage_of_candidates(*changed_in_place_) ||
              report_fatal("undo",
                           "leaves the candidates at another address, so their range dangles"));
    });
    return below;
  }

  bool applies_alike(const state& parent, const move_t<P>& move, const state* child) {
    const auto second = std::make_unique<state>(parent);
    if (try_apply(problem_, *second, move) != (child != nullptr))
      return report_fatal("apply", not_repeatable);
    return child == nullptr || agree("apply", *child, *second);
  }

  /// For right after `apply`.
  bool others_are_unchanged() {
    const auto changed = purity_.find_change();
    if (!changed) return true;
    findings_.report(changed->member,
                     std::string{not_repeatable} +
                         " after a move on another state. All that `apply` changes must be in the "
                         "state, and not in a global or a member",
                     changed->where);
    unreliable_ = true;
    return false;
  }

  bool is_repeatable(const state& here) {
    const char* const member = comparator_.difference(here, here);
    return member == nullptr || report_fatal(member, not_repeatable);
  }

  /// Checks two results of `maker`. If they only behave differently, the fault may lie with the
  /// function that looked at them.
  bool agree(const char* maker, const state& a, const state& b) {
    if (problem_.differ(a, b)) return report_fatal(maker, not_repeatable);
    const char* const member = comparator_.difference(a, b);
    return member == nullptr || report_fatal(is_steady(a, b) ? maker : member, not_repeatable);
  }

  /// Checks the state that `undo` has been used on against a copy.
  bool is_intact(const state& copy, const std::string& after) {
    const state& live = *changed_in_place_;
    if (problem_.differ(copy, live))
      return report_fatal("undo", "does not restore the state after " + after);
    const bool look_below =
        !problem_.is.compares_states && (where_.size() < 3 || random_.below(8) == 0);
    const stable_rng same_way = random_;
    const char* const member = look_below ? comparator_.deep_difference(copy, live, random_)
                                          : comparator_.difference(copy, live);
    if (member == nullptr) return true;
    stable_rng again = same_way;
    if (comparator_.deep_difference(copy, live, again) == nullptr)
      return report_fatal(member, not_repeatable);
    return report_fatal("undo", "does not restore the state after " + after + ": " + member +
                                    " gives another result than before");
  }

  /// Whether two states differ every time, and each is always like itself.
  bool is_steady(const state& a, const state& b) {
    for (int attempt = 0; attempt < 8; ++attempt) {
      if (comparator_.difference(a, b) == nullptr || comparator_.difference(a, a) != nullptr)
        return false;
    }
    return true;
  }

  /// Reports a fault after which no further check could be believed. Returns false.
  bool report_fatal(const char* member, const std::string& complaint) {
    findings_.report(member, complaint, where_);
    unreliable_ = true;
    return false;
  }

  static constexpr const char* not_repeatable = "gives different results for the same arguments";

  const P& problem_;
  state_comparator<P> comparator_;
  purity_audit<P> purity_;
  key_audit<P> keys_;
  dominance_audit<P> dominance_;
  finding_set findings_;
  stable_rng random_{0};
  clock::time_point deadline_;  ///< of this sub-search
  std::unique_ptr<state> changed_in_place_;
  path where_;
  std::optional<path> too_deep_;
  std::size_t random_depth_ = 0;
  std::size_t depth_limit_ = 0;
  std::size_t deepest_seen_ = 0;
  std::uint64_t nodes_left_ = 0;
  bool unreliable_ = false;
};

template <erased P>
std::vector<finding> inspect(const P& p, const branch_finder& find_endless_branch) {
  return inspector<P>{p}.run(find_endless_branch);
}

#ifdef BACKTRACK_USES_COMPILED
extern template std::vector<finding> inspect(const any_problem&, const branch_finder&);
#endif

/// `may_be_endless` says that the search is one that ends on any tree.
template <problem P>
std::vector<finding> find_broken_promises(const P& p, bool may_be_endless = false) {
  branch_finder finder;
  if constexpr (!has_fewest_moves<P>) {
    if (!may_be_endless) finder = [&p](const path& top) { return depth_probe<P>{p}.run(top); };
  }
  const typed_problem<P> typed{p};
  return inspect<any_problem>(typed, finder);
}

}  // namespace backtrack::detail
