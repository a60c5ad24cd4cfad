// Who holds which piece, and who may run the next slice. The runner's lock guards all of it.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "backtrack/detail/parallel/question.hpp"
#include "backtrack/detail/parallel/slice_sizer.hpp"
#include "backtrack/detail/search/splitting.hpp"
#include "backtrack/detail/search/work_queue.hpp"

namespace backtrack::detail {

/// What the scheduler knows of one thread.
struct worker_slot {
  detail::worker* worker = nullptr;
  std::optional<piece> held{};  ///< what it had left when it last published
  position here{};              ///< where its walker stands; its own thread sets this unlocked
  path last_split{};            ///< where it stood when it began or last split
  std::uint64_t steps_since_split = 0;
  bool needs_nodes = false;     ///< it can't go on without a node from the limit
  bool has_only_stack = false;  ///< no other can exist during its slice
  slice_sizer sizer{};
};

/// The question's answer covers exactly the nodes that are in no held or waiting piece, so a copy
/// of those pieces is a checkpoint at any moment.
class scheduler {
 public:
  scheduler(question& asked, std::size_t threads, std::uint64_t node_limit)
      : question_{asked}, most_busy_{threads}, nodes_left_{node_limit} {}

  void add_slot(worker_slot& slot) { slots_.push_back(&slot); }
  void add(piece work) { waiting_.add(std::move(work)); }
  void limit_threads(std::size_t threads) { most_busy_ = std::min(most_busy_, threads); }

  /// Notes that `slot` is `nodes` into a piece already.
  void adopt(worker_slot& slot, std::uint64_t nodes) {
    nodes_ = nodes;
    slot.worker->locate(slot.here);
    slot.held = slot.here.rest;
    slot.last_split = slot.here.rest.from;
    ++busy_;
  }

  /// Asks the workers to split off this many pieces beyond their own needs, for `export_piece`.
  void reserve(std::size_t pieces) { reserved_ = pieces; }

  /// Gives up a waiting piece, unless it is the only work here.
  std::optional<piece> export_piece() {
    drop_unwanted(waiting_);
    if (waiting_.empty() || busy_ + waiting_.size() == 1) return std::nullopt;
    return waiting_.take_first();
  }

  /// Finds `slot` a piece if it has none, and returns its budget; or nothing, if it must wait.
  std::optional<budget> start_slice(worker_slot& slot) {
    drop_unwanted(waiting_);
    if (slot.held && !question_.wants(slot.held->from)) release(slot);
    if (slot.held) {
      // An earlier piece must not be left waiting by those who can't go on, or by the only worker.
      const bool blocked = !has_room(*slot.held);
      const bool only_one = most_busy_ == 1 && question_.keeps_order();
      if ((blocked || only_one) && !waiting_.empty() && waiting_.first().from < slot.held->from) {
        requeue(slot);
      } else if (blocked) {
        return std::nullopt;
      }
    }
    if (!slot.held && !assign(slot)) return std::nullopt;
    if (slot.needs_nodes && nodes_left_ == 0) {
      if (nodes_in_budgets_ == 0) question_.limits.halt(outcome::node_limit);
      return std::nullopt;
    }
    const std::uint64_t nodes = std::min(nodes_left_, nodes_left_ / (busy_ + 1) + 1);
    nodes_left_ -= nodes;
    nodes_in_budgets_ += nodes;
    slot.has_only_stack = most_busy_ == 1 && busy_ == 1;
    slot.worker->prepare(slot.held->from);
    // A pause copies the path, so slices grow with the depth.
    const auto depth = static_cast<std::int64_t>(slot.held->from.size());
    const std::int64_t least = std::min(8 * (depth - 64), shared_limits::longest_slice);
    return budget{std::min(std::max(slot.sizer.steps(), least), question_.overridden.most_steps),
                  nodes};
  }

  /// Unless the slice has finished the piece, `slot.here` must be up to date.
  void end_slice(worker_slot& slot, budget given, const time_slice& done) {
    nodes_ += done.nodes;
    nodes_in_budgets_ -= given.nodes;
    nodes_left_ += given.nodes - done.nodes;
    slot.worker->publish(slot.held->from);
    if (done.why == pause_reason::finished) return release(slot);
    slot.held = slot.here.rest;
    slot.steps_since_split += static_cast<std::uint64_t>(done.steps);
    slot.needs_nodes = done.why == pause_reason::needs_nodes;
    done.why == pause_reason::needs_memory ? make_room(slot) : split_if_wanted(slot);
  }

  /// Where the first open piece starts, or null if there is none.
  const path* front() const {
    const path* first = waiting_.empty() ? nullptr : &waiting_.first().from;
    for (const worker_slot* slot : slots_) {
      if (slot->held && (first == nullptr || slot->held->from < *first)) first = &slot->held->from;
    }
    return first;
  }

  bool empty() const { return busy_ == 0 && waiting_.empty(); }
  bool has_waiting() const { return !waiting_.empty(); }

  /// How many threads could be at work now.
  std::size_t useful_threads() const { return std::min(most_busy_, busy_ + waiting_.size()); }

  /// How many more pieces would be taken at once.
  std::size_t demand() const {
    const std::size_t idle = most_busy_ - std::min(most_busy_, busy_) + reserved_;
    return idle - std::min(idle, waiting_.size());
  }

  /// `exported` are the pieces that are open elsewhere.
  snapshot take_snapshot(const std::vector<piece>& exported = {}) const {
    work_queue open = waiting_;
    for (const piece& work : exported) open.add(work);
    for (const worker_slot* slot : slots_) {
      if (slot->held) open.add(*slot->held);
    }
    drop_unwanted(open);
    const mergeable_answer* const answer = question_.mergeable;
    return {open.pieces(), answer != nullptr ? answer->save() : partial_result{question_.solutions},
            nodes_};
  }

 private:
  void drop_unwanted(work_queue& pieces) const {
    pieces.trim([this](const piece& work) { return question_.wants(work.from); });
  }

  bool has_room(const piece& work) const {
    const delivery_queue* const queue = question_.deliveries;
    return queue == nullptr || queue->has_room(false) ||
           (queue->has_room(true) && front() == &work.from);
  }

  bool assign(worker_slot& slot) {
    if (waiting_.empty() || busy_ >= most_busy_ || !has_room(waiting_.first())) return false;
    piece& work = slot.held.emplace(waiting_.take_first());
    ++busy_;
    if (splits_near_front()) add_if_any(split_off_top(work));
    slot.last_split = work.from;
    slot.steps_since_split = 0;
    slot.needs_nodes = false;
    slot.worker->begin(work);
    return true;
  }

  void add_if_any(std::optional<piece> work) {
    if (work) add(std::move(*work));
  }

  void release(worker_slot& slot) {
    slot.held.reset();
    slot.worker->clear();
    --busy_;
  }

  void requeue(worker_slot& slot) {
    add(std::move(*slot.held));
    release(slot);
  }

  /// A stack doesn't fit. The cache goes first, then the other threads' stacks.
  void make_room(worker_slot& slot) {
    if (question_.cache != nullptr && question_.cache->release()) return;
    if (slot.has_only_stack) return question_.limits.halt(outcome::memory_limit);
    most_busy_ = std::max<std::size_t>(1, std::min(most_busy_, busy_) - 1);
    requeue(slot);
  }

  bool splits_near_front() const {
    return question_.keeps_order() && (most_busy_ > 1 || reserved_ > 0);
  }

  /// No piece is split before its last steps have paid for a replay.
  void split_if_wanted(worker_slot& slot) {
    const bool paid = slot.steps_since_split / 16 + 64 >= slot.here.replay_cost;
    if (!paid && !question_.overridden.force_threads) return;
    const std::size_t before = waiting_.size();
    if (splits_near_front()) {
      add_if_any(split_near_front(slot.here, slot.last_split));
      slot.last_split = slot.here.rest.from;
      slot.steps_since_split = 0;
    } else {
      for (std::size_t splits = std::min<std::size_t>(demand(), 4); splits > 0; --splits)
        add_if_any(split_shallowest(slot.here));
    }
    if (waiting_.size() == before) return;
    ++question_.overridden.splits;
    slot.steps_since_split = 0;
    slot.held->depth = slot.here.rest.depth;
    slot.held->end = slot.here.rest.end;
    slot.worker->narrow(slot.held->depth, slot.held->end);
  }

  question& question_;
  std::vector<worker_slot*> slots_;
  work_queue waiting_;
  std::size_t busy_ = 0;  ///< slots that hold a piece
  std::size_t most_busy_;
  std::size_t reserved_ = 0;
  std::uint64_t nodes_ = 0;
  std::uint64_t nodes_left_;
  std::uint64_t nodes_in_budgets_ = 0;  ///< of the slices under way
};

}  // namespace backtrack::detail
