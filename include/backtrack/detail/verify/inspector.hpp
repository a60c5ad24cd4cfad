// The loop of `verify`: small exhaustive searches, first from the root and then from random nodes.
// It makes each state by copying, and trusts nothing else.
#pragma once

#include <algorithm>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <ranges>
#include <string>
#include <vector>

#include "backtrack/detail/model/clock.hpp"
#include "backtrack/detail/verify/bound_audit.hpp"
#include "backtrack/detail/verify/case_file.hpp"
#include "backtrack/detail/verify/key_audit.hpp"
#include "backtrack/detail/verify/likeness.hpp"
#include "backtrack/detail/verify/plumb_line.hpp"

namespace backtrack::detail {

template <problem P>
class inspector {
  using state = state_t<P>;

 public:
  explicit inspector(const P& p) : problem_{p}, likeness_{p} {}

  std::vector<finding> run() {
    const clock::time_point start = clock::now();
    bool covered = false;
    // Shallow searches come first, because their findings have short paths.
    for (std::size_t depth = 1; depth <= 4 && !covered; ++depth)
      covered = episode(0, depth, 1000, patience / 20);
    if (!covered) covered = episode(0, deepest, 30'000, patience / 3);
    for (int round = 0; round < 300 && !covered && !unreliable_ && clock::now() < start + patience;
         ++round) {
      const std::size_t dive = round % 2 == 0 ? deepest : random_.below(deepest_seen_ + 1);
      episode(dive, deepest, 400, patience / 10);
    }
    if (!covered && !unreliable_)
      plumb_line<P>{}.sound(problem_, too_deep_.value_or(path{}), file_);
    return file_.take();
  }

 private:
  /// It recurses, so it goes no deeper than this. The plumb line takes over there.
  static constexpr std::size_t deepest = 600;

  static constexpr std::chrono::milliseconds patience{700};

  struct bounds {
    bound_audit<P, lowest_cost> lower;
    bound_audit<P, highest_cost> upper;
  };

  /// Above depth `dive` it starts at a random candidate. Returns whether it saw the whole tree.
  bool episode(std::size_t dive, std::size_t depth_limit, std::uint64_t nodes,
               clock::duration time) {
    if (unreliable_) return false;
    deadline_ = clock::now() + time;
    dive_ = dive;
    depth_limit_ = depth_limit;
    nodes_left_ = nodes;
    const auto root = std::make_unique<const state>(problem_.root());
    changed_in_place_ = std::make_unique<state>(problem_.root());
    if (!is_repeatable(*root) || !agree("root", *root, *changed_in_place_)) return false;
    try {
      return inspect(*root, {}).whole;
    } catch (const not_a_number& error) {
      return condemn(error.member, "returns a NaN");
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
      given.lower.see_solution(problem_, here, where_, file_);
      given.upper.see_solution(problem_, here, where_, file_);
      facts = {1, true, where_};
      if (!extends_solutions<P>) return facts;
    }
    inspect_children(here, given, facts);
    if (!unreliable_) keys_.see(problem_, here, where_, facts, file_);
    return facts;
  }

  void inspect_children(const state& here, bounds& given, subtree_facts& facts) {
    std::size_t first = 0;
    if (where_.size() < dive_ && likeness_.difference(here, here) == nullptr &&
        !likeness_.feasible().empty()) {
      first = likeness_.feasible()[random_.below(likeness_.feasible().size())];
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
    const auto child = std::make_unique<state>(here);
    const bool alive = try_apply(problem_, *child, move);
    if (!applies_alike(here, move, alive ? child.get() : nullptr)) return {.whole = false};
    const auto go_below = [&] {
      where_.push_back(index);
      const bool sound =
          is_repeatable(*child) && (!has_undo<P> || is_intact(*child, "a move above this node"));
      subtree_facts below = sound ? inspect(*child, given) : subtree_facts{.whole = false};
      where_.pop_back();
      return below;
    };
    if constexpr (has_undo<P>) {
      // The same move on the one state that a walker would change and restore.
      candidate_list<P> list{problem_, *changed_in_place_};
      list.skip_to(index, [] { return true; });
      auto at = list.load();
      if (!list.has_move(at)) return {.whole = false};
      const move_t<P> same = list.move(at);
      const void* const storage = storage_of_candidates();
      try_apply(problem_, *changed_in_place_, same);
      subtree_facts below = alive ? go_below() : subtree_facts{};
      if (unreliable_) return below;
      problem_.undo(*changed_in_place_, same);
      if (is_intact(here, "candidate " + std::to_string(index)) &&
          storage != storage_of_candidates()) {
        condemn("undo", "leaves the candidates at another address, so their range dangles");
      }
      return below;
    } else {
      return alive ? go_below() : subtree_facts{};
    }
  }

  /// Where the elements of the candidates are, if the range only points to them.
  const void* storage_of_candidates() const {
    using range = candidates_t<P>;
    if constexpr (std::ranges::contiguous_range<range> && std::ranges::borrowed_range<range>) {
      return std::ranges::data(problem_.candidates(*changed_in_place_));
    }
    return nullptr;
  }

  bool applies_alike(const state& parent, const move_t<P>& move, const state* child) {
    const auto twin = std::make_unique<state>(parent);
    if (try_apply(problem_, *twin, move) != (child != nullptr)) return condemn("apply", capricious);
    return child == nullptr || agree("apply", *child, *twin);
  }

  bool is_repeatable(const state& here) {
    const char* const member = likeness_.difference(here, here);
    return member == nullptr || condemn(member, capricious);
  }

  /// Checks two results of `maker`. If they only behave differently, the fault may lie with the
  /// function that looked at them.
  bool agree(const char* maker, const state& a, const state& b) {
    if (unequal(a, b)) return condemn(maker, capricious);
    const char* const member = likeness_.difference(a, b);
    return member == nullptr || condemn(is_steady(a, b) ? maker : member, capricious);
  }

  /// Checks the state that `undo` has been used on against a copy.
  bool is_intact(const state& copy, const std::string& after) {
    const state& live = *changed_in_place_;
    if (unequal(copy, live)) return condemn("undo", "does not restore the state after " + after);
    const bool look_below =
        !compares_by_value<state>() && (where_.size() < 3 || random_.below(8) == 0);
    const dice same_way = random_;
    const char* const member = look_below ? likeness_.deep_difference(copy, live, random_)
                                          : likeness_.difference(copy, live);
    if (member == nullptr) return true;
    dice again = same_way;
    if (likeness_.deep_difference(copy, live, again) == nullptr) return condemn(member, capricious);
    return condemn("undo", "does not restore the state after " + after + ": " + member +
                               " gives another result than before");
  }

  /// Whether two states differ every time, and each is always like itself.
  bool is_steady(const state& a, const state& b) {
    for (int attempt = 0; attempt < 8; ++attempt) {
      if (likeness_.difference(a, b) == nullptr || likeness_.difference(a, a) != nullptr)
        return false;
    }
    return true;
  }

  /// Reports a fault after which no further check could be believed. Returns false.
  bool condemn(const char* member, const std::string& complaint) {
    file_.report(member, complaint, where_);
    unreliable_ = true;
    return false;
  }

  static constexpr const char* capricious = "gives different results for the same arguments";

  const P& problem_;
  likeness<P> likeness_;
  key_audit<P> keys_;
  case_file file_;
  dice random_{0};
  clock::time_point deadline_;  ///< of this episode
  std::unique_ptr<state> changed_in_place_;
  path where_;
  std::optional<path> too_deep_;
  std::size_t dive_ = 0;
  std::size_t depth_limit_ = 0;
  std::size_t deepest_seen_ = 0;
  std::uint64_t nodes_left_ = 0;
  bool unreliable_ = false;
};

}  // namespace backtrack::detail
