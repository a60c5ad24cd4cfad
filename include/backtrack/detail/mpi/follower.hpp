// The part of every rank but 0: it follows orders between its strides, and reports.
#pragma once

#include <algorithm>
#include <cstdint>
#include <exception>
#include <optional>
#include <string>
#include <utility>

#include "backtrack/detail/mpi/channel.hpp"
#include "backtrack/detail/mpi/messages.hpp"
#include "backtrack/detail/runner/runner.hpp"

namespace backtrack::detail {

class follower final : public overseer {
 public:
  follower(channel& mail, question& asked) : mail_{mail}, question_{asked} {}

  /// Works until rank 0, or something here, ends the round. No exception breaks the protocol.
  void run_round(worker& lead, std::uint64_t node_limit) {
    report last{.halt = outcome::stopped};
    std::exception_ptr failure;
    pieces_taken_ = 0;
    halt_seen_ = asked_to_share_ = busy_ = false;
    try {
      runner search{question_, lead, node_limit};
      search.run(*this, seconds{0});
      last = status(search.snapshot());
      last.halt = question_.shared().why();
      nodes_before_ = last.state.nodes;
    } catch (...) {
      failure = std::current_exception();
    }
    mail_.send(0, encode(last));
    while (!halt_seen_) halt_seen_ = mail_.receive().text == "halt";
    if (failure) std::rethrow_exception(failure);
  }

  bool tend(runner& search) override {
    search.with_ledger([this](ledger& book) {
      while (const std::optional<letter> order = halt_seen_ ? std::nullopt : mail_.poll())
        obey(order->text, book);
      std::optional<piece> gift = asked_to_share_ ? book.lend() : std::nullopt;
      asked_to_share_ = asked_to_share_ && !gift && !book.empty();
      book.reserve(asked_to_share_ ? 1 : 0);
      const bool overdue = clock::now() - last_report_ > interval();
      const bool improved = question_.best_path() != known_best_;
      if (!gift && !improved && !(busy_ && (book.empty() || overdue))) return;
      report news = status(book.snapshot());
      news.gift = std::move(gift);
      mail_.send(0, encode(news));
      busy_ = !news.state.open.empty();
      known_best_ = news.state.found.best;
      last_report_ = clock::now();
    });
    return true;
  }

  seconds patience() const override { return mail_interval; }

 private:
  /// Reports are fresh enough for progress, and for rank 0's checkpoints.
  seconds interval() const {
    return std::clamp(question_.settings().checkpoint.every / 8, seconds{5e-3}, seconds{0.1});
  }

  report status(record state) const {
    state.nodes += nodes_before_;
    return {std::move(state), pieces_taken_};
  }

  void obey(const std::string& order, ledger& book) {
    text_reader in{order};
    if (in.accept("take")) {
      book.add(read_piece(in));
      ++pieces_taken_;
      busy_ = true;
    } else if (in.accept("share")) {
      asked_to_share_ = true;
    } else if (in.accept("best")) {
      const findings news{.best = in.route()};
      question_.absorb(news);
      if (question_.best_path() == news.best) known_best_ = news.best;
    } else {
      halt_seen_ = true;
      question_.shared().halt(outcome::node_limit);  // the reason that another round can lift
    }
  }

  channel& mail_;
  question& question_;
  std::uint64_t nodes_before_ = 0;  ///< in earlier rounds
  std::uint64_t pieces_taken_ = 0;
  std::optional<path> known_best_;  ///< what rank 0 has heard or told
  clock::time_point last_report_ = clock::now();
  bool busy_ = false;  ///< as far as rank 0 knows
  bool asked_to_share_ = false;
  bool halt_seen_ = false;
};

}  // namespace backtrack::detail
