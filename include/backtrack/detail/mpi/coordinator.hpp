// The part of rank 0: between its own slices it moves pieces from busy ranks to idle ones.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <exception>
#include <optional>
#include <utility>
#include <vector>

#include "backtrack/detail/driver/run_tracker.hpp"
#include "backtrack/detail/mpi/channel.hpp"
#include "backtrack/detail/mpi/messages.hpp"
#include "backtrack/detail/parallel/runner.hpp"

namespace backtrack::detail {

class coordinator final : public poll_hook {
 public:
  coordinator(channel& link, question& asked, run_tracker& tracker, const stop_monitor& monitor)
      : link_{link},
        question_{asked},
        tracker_{tracker},
        monitor_{monitor},
        ranks_(static_cast<std::size_t>(link.size() - 1)) {
    for (std::size_t i = 0; i < ranks_.size(); ++i) ranks_[i].number = static_cast<int>(i) + 1;
  }

  /// Works on `pieces`, with the other ranks unless `alone`, until they are done or some rank
  /// halts. Returns the state of the whole search. It keeps to the protocol whatever is thrown.
  snapshot run_pass(worker& callers_worker, std::vector<piece> pieces, std::uint64_t node_limit,
                    bool alone) {
    alone_ = alone;
    for (remote& rank : ranks_) rank.start_pass();
    runner search{question_, callers_worker, monitor_, node_limit};
    std::exception_ptr failure;
    try {
      search.add(std::move(pieces));
      search.run(*this, seconds{0});
    } catch (...) {
      failure = std::current_exception();
      question_.limits.halt(outcome::stopped);
    }
    for (const remote& rank : ranks_) link_.send(rank.number, "halt");
    while (std::ranges::any_of(ranks_, [](const remote& rank) { return !rank.ended; })) {
      const message next = link_.receive();
      try {
        search.with_scheduler([&](scheduler& work) { receive(next, work); });
      } catch (...) {
        failure = std::current_exception();
      }
    }
    if (failure) std::rethrow_exception(failure);
    snapshot state = whole(search);
    own_nodes_before_ += search.take_snapshot().nodes;
    return state;
  }

  bool poll(runner& search) override {
    const bool others_busy = search.with_scheduler([this](scheduler& work) { return serve(work); });
    if (tracker_.is_due()) tracker_.update(whole(search));
    return others_busy;
  }

  seconds poll_interval() const override { return message_poll_interval; }

 private:
  /// What is known of another rank.
  struct remote {
    int number = 0;
    snapshot state;
    std::optional<piece> in_transit;
    std::uint64_t pieces_sent = 0;
    bool asked_to_split = false;
    bool ended = false;

    bool idle() const { return state.open.empty() && !in_transit; }

    void start_pass() {
      state.open.clear();
      in_transit.reset();
      pieces_sent = 0;
      asked_to_split = ended = false;
    }
  };

  /// Takes in the reports that have come, and finds idle ranks work. Returns whether any is busy.
  bool serve(scheduler& work) {
    for (std::size_t taken = 0; taken <= 2 * ranks_.size(); ++taken) {
      const std::optional<message> next = link_.poll();
      if (!next) break;
      receive(*next, work);
    }
    if (alone_) return false;
    spread_best();
    spread_proof();
    std::size_t idle = 0;
    for (remote& rank : ranks_) {
      if (!rank.idle()) continue;
      rank.in_transit = work.export_piece();
      if (!rank.in_transit) {
        ++idle;
        continue;
      }
      text_writer order;
      write_piece(order.word("take"), *rank.in_transit);
      link_.send(rank.number, order.text());
      ++rank.pieces_sent;
    }
    work.reserve(idle);
    request_pieces(idle + (work.empty() ? 1 : 0));
    return idle < ranks_.size();
  }

  void receive(const message& received, scheduler& work) {
    remote& rank = ranks_[static_cast<std::size_t>(received.sender - 1)];
    report news = decode(received.text);
    rank.ended = news.halt != outcome::complete;
    if (rank.ended) question_.limits.halt(news.halt);
    if (news.pieces_taken == rank.pieces_sent) rank.in_transit.reset();
    if (news.exported) work.add(std::move(*news.exported));
    rank.asked_to_split = false;
    const partial_result fresh = since(rank.state.found, news.state.found);
    rank.state = std::move(news.state);
    question_.mergeable->merge(fresh);
    news.proved.give_to(question_);
  }

  void spread_best() {
    if (question_.mergeable->best_so_far() == known_best_) return;
    known_best_ = question_.mergeable->best_so_far();
    text_writer order;
    order.word("best").route(*known_best_);
    for (const remote& rank : ranks_) link_.send(rank.number, order.text());
  }

  void spread_proof() {
    if (std::exchange(known_proof_, proof::of(question_)) == proof::of(question_)) return;
    text_writer order;
    known_proof_.write(order.word("proof"));
    for (const remote& rank : ranks_) link_.send(rank.number, order.text());
  }

  /// Asks busy ranks in turn, until `pieces` requests are out.
  void request_pieces(std::size_t pieces) {
    auto asked = static_cast<std::size_t>(std::ranges::count_if(ranks_, &remote::asked_to_split));
    for (std::size_t tried = 0; tried < ranks_.size() && asked < pieces; ++tried) {
      remote& rank = ranks_[next_to_ask_++ % ranks_.size()];
      if (rank.idle() || rank.asked_to_split) continue;
      rank.asked_to_split = true;
      link_.send(rank.number, "split");
      ++asked;
    }
  }

  /// A snapshot of all ranks. The results of the others are in the question already.
  snapshot whole(runner& search) const {
    std::uint64_t nodes = own_nodes_before_;
    std::vector<piece> elsewhere;
    for (const remote& rank : ranks_) {
      nodes += rank.state.nodes;
      elsewhere.insert(elsewhere.end(), rank.state.open.begin(), rank.state.open.end());
      if (rank.in_transit) elsewhere.push_back(*rank.in_transit);
    }
    snapshot state = search.take_snapshot(elsewhere);
    state.nodes += nodes;
    return state;
  }

  channel& link_;
  question& question_;
  run_tracker& tracker_;
  const stop_monitor& monitor_;
  std::vector<remote> ranks_;
  std::optional<path> known_best_;
  proof known_proof_;
  std::uint64_t own_nodes_before_ = 0;  ///< in earlier passes
  std::size_t next_to_ask_ = 0;
  bool alone_ = false;
};

}  // namespace backtrack::detail
