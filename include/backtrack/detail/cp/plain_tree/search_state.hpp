// A node of a model's plain tree, and the moves from it.
#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <span>
#include <utility>
#include <vector>
#include "backtrack/detail/cp/plain_tree/decision.hpp"
#include "backtrack/detail/cp/plain_tree/plain_model.hpp"

namespace backtrack::cp::detail {

class search_state {
 public:
  /// A node that is not yet a root, as the search for helpers hasn't run. It may throw
  /// `search_halted`, as may `root_of`.
  BACKTRACK_CP_COMPILED search_state(const std::shared_ptr<const compiled_model>& core,
                                     std::span<const stated_requirement> clues,
                                     const shared_limits& limits);

  /// The root of a model, given that node for the model without its clues.
  static BACKTRACK_CP_COMPILED search_state root_of(const specification& written,
                                                    const search_state& base,
                                                    const shared_limits& limits);

  const plain_model& model() const { return *shared_; }
  const std::shared_ptr<const specification>& written() const { return written_; }
  const view& objective() const { return shared_->compiled->objective; }
  const store& domains() const { return store_; }
  bool is_solved() const { return here_.status == solved; }
  bool has_failed() const { return here_.status == failed; }

  decisions candidates() const {
    if (here_.status == branching) return {{{{here_.first}, {!here_.first}}}, 2};
    return {.count = here_.status == solved || here_.status == failed ? 0U : 1U};
  }

  std::size_t heap_bytes() const {
    return store_.heap_bytes() + above_.heap_bytes() + earlier_paths_.heap_bytes() +
           (earlier_paths_.size() + 1) * (helper_path_.capacity() / 8);
  }
  std::size_t growth_bytes() const { return store_.growth_bytes() + 2 * above_.heap_bytes(); }

  /// Once the `limits` halt the search, it fails.
  BACKTRACK_CP_COMPILED bool apply(const decision& move, const shared_limits* limits);

  /// The same for a branch, with a second fact that may be false. It leaves the plain tree, and so
  /// runs the optional propagators too.
  BACKTRACK_CP_COMPILED bool apply_with(const fact& branch, const fact& further,
                                        const shared_limits& limits);

  /// The requirement at which the last propagation has failed.
  std::uint32_t broken() const { return broken_; }

  /// Of all propagation so far.
  std::uint64_t effort() const { return effort_; }

  // For advice.

  /// A node on the way here, and the move from it.
  struct ancestor {
    std::optional<fact> assumed;
    std::uint64_t effort;  ///< before the move, which tells it from any other
    bool is_last;          ///< of the node's candidates
    bool has_solution;     ///< one has been found below the move
  };

  /// Of a node that is no solution.
  std::size_t depth() const { return above_.size(); }
  BACKTRACK_CP_COMPILED ancestor ancestor_at(std::size_t depth) const;
  /// Moves that have failed since the last solution.
  std::uint64_t failures() const { return failures_; }
  std::uint64_t effort_since_solution() const { return effort_ - effort_at_solution_; }
  /// All moves fail, until the one at that depth is undone.
  void refute(std::size_t depth) { refuted_ = depth + 1; }
  bool is_refuted() const { return refuted_ != 0; }

  bool can_undo() const { return above_.size() > helper_depth_; }

  void undo() {
    for (; helper_depth_ > 0; --helper_depth_) [[unlikely]]
      ascend();
    ascend();
    if (above_.size() < refuted_) refuted_ = 0;
    if (here_.status == seeking_helpers) [[unlikely]]
      earlier_paths_.rewind(earlier_paths_.size() - 1,
                            [this](const std::vector<bool>& path) { helper_path_ = path; });
  }

 private:
  enum node_status {
    branching,
    propagating,      ///< that has paused
    seeking_helpers,  ///< all else is fixed, and the search for their values has paused
    solved,
    failed
  };

  struct node {
    node_status status = failed;
    fact first{};  ///< the first branch
  };

  /// What a move has to restore.
  struct level {
    store::mark start{};
    node parent{};
    std::uint64_t effort = 0;
  };

  const network& net() const { return shared_->net; }

  BACKTRACK_CP_COMPILED void add_clues();

  BACKTRACK_INLINE store::mark descend() {
    const store::mark start = store_.begin_move();
    above_.make_room(1);
    above_.push_if(true, {start, here_, effort_});
    return start;
  }

  BACKTRACK_INLINE void ascend() {
    above_.rewind(above_.size() - 1, [this](const level& last) {
      store_.undo(last.start);
      here_ = last.parent;
    });
  }

  BACKTRACK_CP_COMPILED void step(const std::optional<fact>& assumed);

  /// Propagates, and finds the branches.
  BACKTRACK_CP_COMPILED void settle(store::mark start);

  bool is_at_helpers() const {
    return here_.status == branching && shared_->branching.is_helper(here_.first.id);
  }

  /// Looks depth first for one set of values for the helpers. After a fixed amount of work it
  /// returns to this node, and keeps only the path to where it was.
  BACKTRACK_CP_COMPILED void search_helpers();

  std::shared_ptr<const specification> written_;  ///< solutions keep this alone
  std::shared_ptr<const plain_model> shared_;
  store store_;
  trail<level> above_;
  node here_;
  std::uint64_t work_ = 0;
  std::uint64_t effort_ = 0;
  std::uint64_t effort_at_solution_ = 0;
  std::uint64_t failures_ = 0;
  std::size_t refuted_ = 0;  ///< the depth of a node that has no solution below it, or 0
  std::uint32_t broken_ = no_requirement;

  std::size_t helper_depth_ = 0;   ///< the levels that a successful search for helpers has added
  std::vector<bool> helper_path_;  ///< for each of its moves, whether that was the last candidate
  trail<std::vector<bool>> earlier_paths_;
};

}  // namespace backtrack::cp::detail
