// The part of rank 0: between its own strides it moves pieces from busy ranks to idle ones.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <exception>
#include <optional>
#include <utility>
#include <vector>

#include "backtrack/detail/mpi/channel.hpp"
#include "backtrack/detail/mpi/messages.hpp"
#include "backtrack/detail/runner/logbook.hpp"
#include "backtrack/detail/runner/runner.hpp"

namespace backtrack::detail {

class coordinator final : public overseer {
 public:
  coordinator(channel& mail, question& asked, logbook& book)
      : mail_{mail},
        question_{asked},
        book_{book},
        ranks_(static_cast<std::size_t>(mail.size() - 1)) {
    for (std::size_t i = 0; i < ranks_.size(); ++i) ranks_[i].number = static_cast<int>(i) + 1;
  }

  /// Works on `pieces`, with the other ranks unless `alone`, until they are done or some rank
  /// halts. Returns the state of the whole search. It keeps to the protocol whatever is thrown.
  record run_round(worker& lead, std::vector<piece> pieces, std::uint64_t node_limit, bool alone) {
    alone_ = alone;
    for (remote& rank : ranks_) rank.start_round();
    runner search{question_, lead, node_limit};
    std::exception_ptr failure;
    try {
      search.add(std::move(pieces));
      search.run(*this, seconds{0});
    } catch (...) {
      failure = std::current_exception();
      search.abandon();
    }
    for (const remote& rank : ranks_) mail_.send(rank.number, "halt");
    while (std::ranges::any_of(ranks_, [](const remote& rank) { return !rank.ended; })) {
      const letter next = mail_.receive();
      try {
        search.with_ledger([&](ledger& book) { hear(next, book); });
      } catch (...) {
        failure = std::current_exception();
      }
    }
    if (failure) std::rethrow_exception(failure);
    record state = whole(search);
    own_nodes_before_ += search.snapshot().nodes;
    return state;
  }

  bool tend(runner& search) override {
    const bool others_busy = search.with_ledger([this](ledger& book) { return serve(book); });
    if (book_.due()) book_.note(whole(search));
    return others_busy;
  }

  seconds patience() const override { return mail_interval; }

 private:
  /// What is known of another rank.
  struct remote {
    int number = 0;
    record state;
    std::optional<piece> on_its_way;
    std::uint64_t pieces_sent = 0;
    bool asked_to_share = false;
    bool ended = false;

    bool idle() const { return state.open.empty() && !on_its_way; }

    void start_round() {
      state.open.clear();
      on_its_way.reset();
      pieces_sent = 0;
      asked_to_share = ended = false;
    }
  };

  /// Hears the reports that have come, and finds idle ranks work. Returns whether any is busy.
  bool serve(ledger& book) {
    for (std::size_t heard = 0; heard <= 2 * ranks_.size(); ++heard) {
      const std::optional<letter> next = mail_.poll();
      if (!next) break;
      hear(*next, book);
    }
    if (alone_) return false;
    spread_best();
    std::size_t idle = 0;
    for (remote& rank : ranks_) {
      if (!rank.idle()) continue;
      rank.on_its_way = book.lend();
      if (!rank.on_its_way) {
        ++idle;
        continue;
      }
      text_writer order;
      write_piece(order.word("take"), *rank.on_its_way);
      mail_.send(rank.number, order.text());
      ++rank.pieces_sent;
    }
    book.reserve(idle);
    ask_for(idle + (book.empty() ? 1 : 0));
    return idle < ranks_.size();
  }

  void hear(const letter& message, ledger& book) {
    remote& rank = ranks_[static_cast<std::size_t>(message.sender - 1)];
    report news = decode(message.text);
    rank.ended = news.halt != outcome::complete;
    if (rank.ended) question_.shared().halt(news.halt);
    if (news.pieces_taken == rank.pieces_sent) rank.on_its_way.reset();
    if (news.gift) book.add(std::move(*news.gift));
    rank.asked_to_share = false;
    const findings fresh = since(rank.state.found, news.state.found);
    rank.state = std::move(news.state);
    question_.absorb(fresh);
  }

  void spread_best() {
    if (question_.best_path() == known_best_) return;
    known_best_ = question_.best_path();
    text_writer order;
    order.word("best").route(*known_best_);
    for (const remote& rank : ranks_) mail_.send(rank.number, order.text());
  }

  /// Asks busy ranks in turn, until `pieces` requests are out.
  void ask_for(std::size_t pieces) {
    auto asked = static_cast<std::size_t>(std::ranges::count_if(ranks_, &remote::asked_to_share));
    for (std::size_t tried = 0; tried < ranks_.size() && asked < pieces; ++tried) {
      remote& rank = ranks_[next_to_ask_++ % ranks_.size()];
      if (rank.idle() || rank.asked_to_share) continue;
      rank.asked_to_share = true;
      mail_.send(rank.number, "share");
      ++asked;
    }
  }

  /// A snapshot of all ranks. The findings of the others are in the question already.
  record whole(runner& search) const {
    std::uint64_t nodes = own_nodes_before_;
    std::vector<piece> elsewhere;
    for (const remote& rank : ranks_) {
      nodes += rank.state.nodes;
      elsewhere.insert(elsewhere.end(), rank.state.open.begin(), rank.state.open.end());
      if (rank.on_its_way) elsewhere.push_back(*rank.on_its_way);
    }
    record state = search.with_ledger([&](const ledger& book) { return book.snapshot(elsewhere); });
    state.nodes += nodes;
    return state;
  }

  channel& mail_;
  question& question_;
  logbook& book_;
  std::vector<remote> ranks_;
  std::optional<path> known_best_;
  std::uint64_t own_nodes_before_ = 0;  ///< in earlier rounds
  std::size_t next_to_ask_ = 0;
  bool alone_ = false;
};

}  // namespace backtrack::detail
