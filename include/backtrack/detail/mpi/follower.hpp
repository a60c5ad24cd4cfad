// The part of every rank but 0: it follows orders between its slices, and reports.
#pragma once

#include <algorithm>
#include <cstdint>
#include <exception>
#include <optional>
#include <string>
#include <utility>

#include "backtrack/detail/mpi/channel.hpp"
#include "backtrack/detail/mpi/messages.hpp"
#include "backtrack/detail/parallel/runner.hpp"

namespace backtrack::detail {

class follower final : public poll_hook {
 public:
  follower(channel& link, question& asked, const stop_monitor& monitor)
      : link_{link}, question_{asked}, monitor_{monitor} {}

  /// Works until rank 0, or something here, ends the pass. No exception breaks the protocol.
  void run_pass(worker& callers_worker, std::uint64_t node_limit) {
    report last{.halt = outcome::stopped};
    std::exception_ptr failure;
    pieces_taken_ = 0;
    halt_seen_ = asked_to_split_ = busy_ = false;
    try {
      runner search{question_, callers_worker, monitor_, node_limit};
      search.run(*this, seconds{0});
      last = status(search.take_snapshot());
      last.halt = question_.limits.why();
      nodes_before_ = last.state.nodes;
    } catch (...) {
      failure = std::current_exception();
    }
    link_.send(0, encode(last));
    while (!halt_seen_) halt_seen_ = link_.receive().text == "halt";
    if (failure) std::rethrow_exception(failure);
  }

  bool poll(runner& search) override {
    search.with_scheduler([this](scheduler& work) {
      while (const std::optional<message> order = halt_seen_ ? std::nullopt : link_.poll())
        follow(order->text, work);
      std::optional<piece> exported = asked_to_split_ ? work.export_piece() : std::nullopt;
      asked_to_split_ = asked_to_split_ && !exported && !work.empty();
      work.reserve(asked_to_split_ ? 1 : 0);
      const bool overdue = clock::now() - last_report_ > interval();
      const bool improved = question_.mergeable->best_so_far() != known_best_;
      if (!exported && !improved && !(busy_ && (work.empty() || overdue))) return;
      report news = status(work.take_snapshot());
      news.exported = std::move(exported);
      link_.send(0, encode(news));
      busy_ = !news.state.open.empty();
      known_best_ = news.state.found.best;
      last_report_ = clock::now();
    });
    return true;
  }

  seconds poll_interval() const override { return message_poll_interval; }

 private:
  /// Reports are fresh enough for progress, and for rank 0's checkpoints.
  seconds interval() const {
    return std::clamp(question_.settings.checkpoint.every / 8, seconds{5e-3}, seconds{0.1});
  }

  report status(snapshot state) const {
    state.nodes += nodes_before_;
    return {
        .state = std::move(state), .pieces_taken = pieces_taken_, .proved = proof::of(question_)};
  }

  void follow(const std::string& order, scheduler& work) {
    text_reader in{order};
    if (in.accept("take")) {
      work.add(read_piece(in));
      ++pieces_taken_;
      busy_ = true;
    } else if (in.accept("split")) {
      asked_to_split_ = true;
    } else if (in.accept("best")) {
      const partial_result news{.best = in.route()};
      question_.mergeable->merge(news);
      if (question_.mergeable->best_so_far() == news.best) known_best_ = news.best;
    } else if (in.accept("proof")) {
      proof::read(in).give_to(question_);
    } else {
      halt_seen_ = true;
      question_.limits.halt(outcome::node_limit);  // the reason that another pass can lift
    }
  }

  channel& link_;
  question& question_;
  const stop_monitor& monitor_;
  std::uint64_t nodes_before_ = 0;  ///< in earlier passes
  std::uint64_t pieces_taken_ = 0;
  std::optional<path> known_best_;  ///< what rank 0 has heard or told
  clock::time_point last_report_ = clock::now();
  bool busy_ = false;  ///< as far as rank 0 knows
  bool asked_to_split_ = false;
  bool halt_seen_ = false;
};

}  // namespace backtrack::detail
