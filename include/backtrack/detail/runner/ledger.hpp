// Who holds which piece, and who may take the next stride. The runner's lock guards all of it.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "backtrack/detail/engines/piece.hpp"
#include "backtrack/detail/runner/backlog.hpp"
#include "backtrack/detail/runner/pace.hpp"
#include "backtrack/detail/runner/question.hpp"
#include "backtrack/detail/runner/splitting.hpp"

namespace backtrack::detail {

/// One thread's entry in the ledger.
struct seat {
  worker* walker = nullptr;
  std::optional<piece> held{};  ///< what it had left when it last published
  position here{};              ///< where its walker stands; its own thread sets this unlocked
  path last_split{};            ///< where it stood when it began or last split
  std::uint64_t effort = 0;     ///< steps since then
  bool starved = false;         ///< it can't go on without a node from the limit
  bool alone = false;           ///< no other stack can exist during its stride
  detail::pace pace{};
};

/// The question's answer covers exactly the nodes that are in no held or waiting piece, so a copy
/// of the ledger is a checkpoint at any moment.
class ledger {
 public:
  ledger(question& asked, std::size_t threads, std::uint64_t node_limit)
      : question_{asked}, most_busy_{threads}, nodes_left_{node_limit} {}

  void enrol(seat& place) { seats_.push_back(&place); }
  void limit_threads(std::size_t threads) { most_busy_ = std::min(most_busy_, threads); }
  void add(piece work) { waiting_.add(std::move(work)); }

  /// Notes that `place` is `nodes` into a piece already.
  void adopt(seat& place, std::uint64_t nodes) {
    nodes_ = nodes;
    place.walker->locate(place.here);
    place.held = place.here.rest;
    place.last_split = place.here.rest.from;
    ++busy_;
  }

  /// Asks the workers to split off this many pieces beyond their own needs, for `lend`.
  void reserve(std::size_t pieces) { reserved_ = pieces; }

  /// Takes a waiting piece out of the ledger, unless it is the only work here.
  std::optional<piece> lend() {
    drop_unwanted();
    if (waiting_.empty() || busy_ + waiting_.size() == 1) return std::nullopt;
    return waiting_.take_first();
  }

  /// Finds `place` a piece if it has none, and returns its ration; or nothing, if it must wait.
  std::optional<ration> start_stride(seat& place) {
    drop_unwanted();
    if (place.held && !question_.wants(place.held->from)) release(place);
    if (place.held) {
      // An earlier piece must not be left waiting by those who can't go on, or by the only worker.
      const bool blocked = !has_room(*place.held);
      const bool only_one = most_busy_ == 1 && question_.keeps_order();
      if ((blocked || only_one) && !waiting_.empty() && waiting_.first().from < place.held->from) {
        hand_back(place);
      } else if (blocked) {
        return std::nullopt;
      }
    }
    if (!place.held && !take(place)) return std::nullopt;
    if (place.starved && nodes_left_ == 0) {
      if (nodes_lent_ == 0) question_.shared().halt(outcome::node_limit);
      return std::nullopt;
    }
    const std::uint64_t nodes = std::min(nodes_left_, nodes_left_ / (busy_ + 1) + 1);
    nodes_left_ -= nodes;
    nodes_lent_ += nodes;
    place.alone = most_busy_ == 1 && busy_ == 1;
    place.walker->prepare(place.held->from);
    // A pause copies the path, so strides grow with the depth.
    const auto depth = static_cast<std::int64_t>(place.held->from.size());
    const std::int64_t least = std::min(8 * (depth - 64), controls::longest_stride);
    return ration{std::min(std::max(place.pace.steps(), least), question_.overridden().most_steps),
                  nodes};
  }

  /// Books a stride. Unless it finished the piece, `place.here` must be up to date.
  void end_stride(seat& place, ration given, const stride& done) {
    nodes_ += done.nodes;
    nodes_lent_ -= given.nodes;
    nodes_left_ += given.nodes - done.nodes;
    place.walker->publish(place.held->from);
    if (done.why == pause::finished) {
      release(place);
      return;
    }
    place.held = place.here.rest;
    place.effort += static_cast<std::uint64_t>(done.steps);
    place.starved = done.why == pause::needs_nodes;
    if (done.why == pause::needs_memory) {
      make_room(place);
    } else {
      share(place);
    }
  }

  /// Where the first open piece starts, or null if there is none.
  const path* front() const {
    const path* first = waiting_.empty() ? nullptr : &waiting_.first().from;
    for (const seat* place : seats_) {
      if (place->held && (first == nullptr || place->held->from < *first))
        first = &place->held->from;
    }
    return first;
  }

  bool empty() const { return busy_ == 0 && waiting_.empty(); }
  bool has_waiting() const { return !waiting_.empty(); }

  /// How many threads could be at work now.
  std::size_t takers() const { return std::min(most_busy_, busy_ + waiting_.size()); }

  /// How many more pieces would find a taker at once.
  std::size_t demand() const {
    const std::size_t idle = most_busy_ - std::min(most_busy_, busy_) + reserved_;
    return idle - std::min(idle, waiting_.size());
  }

  /// `elsewhere` are pieces that have been lent.
  record snapshot(const std::vector<piece>& elsewhere = {}) const {
    backlog open = waiting_;
    for (const piece& work : elsewhere) open.add(work);
    for (const seat* place : seats_) {
      if (place->held) open.add(*place->held);
    }
    open.trim([this](const piece& work) { return question_.wants(work.from); });
    return {open.pieces(), question_.save(), nodes_};
  }

 private:
  void drop_unwanted() {
    waiting_.trim([this](const piece& work) { return question_.wants(work.from); });
  }

  bool has_room(const piece& work) const {
    return question_.has_room(false) || (question_.has_room(true) && front() == &work.from);
  }

  bool take(seat& place) {
    if (waiting_.empty() || busy_ >= most_busy_ || !has_room(waiting_.first())) return false;
    piece& work = place.held.emplace(waiting_.take_first());
    ++busy_;
    if (splits_near_front()) {
      if (std::optional<piece> rest = peel(work)) waiting_.add(std::move(*rest));
    }
    place.last_split = work.from;
    place.effort = 0;
    place.starved = false;
    place.walker->begin(work);
    return true;
  }

  void release(seat& place) {
    place.held.reset();
    place.walker->clear();
    --busy_;
  }

  void hand_back(seat& place) {
    waiting_.add(std::move(*place.held));
    release(place);
  }

  /// A stack doesn't fit. Tables go first, then the other threads' stacks.
  void make_room(seat& place) {
    if (question_.shed()) return;
    if (place.alone) {
      question_.shared().halt(outcome::memory_limit);
      return;
    }
    most_busy_ = std::max<std::size_t>(1, std::min(most_busy_, busy_) - 1);
    hand_back(place);
  }

  bool splits_near_front() const {
    return question_.keeps_order() && (most_busy_ > 1 || reserved_ > 0);
  }

  /// Splits the piece of `place` if that is wanted, and if its last steps have paid for a replay.
  void share(seat& place) {
    overrides& overridden = question_.overridden();
    if (place.effort / 16 + 64 < place.here.replay_cost && !overridden.force_threads) return;
    const std::size_t before = waiting_.size();
    if (splits_near_front()) {
      if (auto rest = split_near_front(place.here, place.last_split))
        waiting_.add(std::move(*rest));
      place.last_split = place.here.rest.from;
      place.effort = 0;
    } else {
      for (std::size_t gifts = std::min<std::size_t>(demand(), 4); gifts > 0; --gifts) {
        if (auto rest = split_shallowest(place.here)) waiting_.add(std::move(*rest));
      }
    }
    if (waiting_.size() == before) return;
    ++overridden.splits;
    place.effort = 0;
    place.held->depth = place.here.rest.depth;
    place.held->end = place.here.rest.end;
    place.walker->narrow(place.held->depth, place.held->end);
  }

  question& question_;
  std::vector<seat*> seats_;
  backlog waiting_;
  std::size_t busy_ = 0;  ///< seats that hold a piece
  std::size_t most_busy_;
  std::size_t reserved_ = 0;
  std::uint64_t nodes_ = 0;
  std::uint64_t nodes_left_;
  std::uint64_t nodes_lent_ = 0;  ///< to strides under way
};

}  // namespace backtrack::detail
