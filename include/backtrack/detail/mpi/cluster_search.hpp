// Runs a question on all ranks of a communicator: the counterpart of `search`.
//
// The ranks work in rounds. A round splits what is left of the node and solution limits evenly, and
// ends when some rank has used its share. What is too little to split, rank 0 uses up alone, so the
// limits are met exactly. Without those limits there is one round.
#pragma once

#include <algorithm>
#include <array>
#include <concepts>
#include <cstdint>
#include <exception>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>

#include "backtrack/detail/mpi/channel.hpp"
#include "backtrack/detail/mpi/coordinator.hpp"
#include "backtrack/detail/mpi/follower.hpp"
#include "backtrack/detail/runner/alarm.hpp"
#include "backtrack/detail/runner/logbook.hpp"

namespace backtrack::detail {

/// Runs `action` on every rank. If it throws on any, this throws on all: there the same exception,
/// and elsewhere one with its message.
template <std::invocable Action>
void together(channel& mail, Action action) {
  std::exception_ptr failure;
  std::string message;  // its first letter tells a checkpoint_error from the rest
  try {
    action();
  } catch (const checkpoint_error& error) {
    failure = std::current_exception();
    message.append("c").append(error.what());
  } catch (const std::exception& error) {
    failure = std::current_exception();
    message.append("e").append(error.what());
  } catch (...) {
    failure = std::current_exception();
    message.append("ean exception of unknown type");
  }
  const int culprit = mail.least(failure ? mail.rank() : mail.size());
  if (culprit == mail.size()) return;
  message = mail.broadcast(std::move(message), culprit);
  if (failure) std::rethrow_exception(failure);
  if (message.front() == 'c') throw checkpoint_error{message.substr(1)};
  throw std::runtime_error{"on rank " + std::to_string(culprit) + ": " + message.substr(1)};
}

/// What the ranks must agree on, as lines of text. A line is empty if this rank doesn't know: the
/// checkpoint matters only on rank 0, and a rank that is halted already will search nothing.
inline std::array<std::string, 3> describe_search(question& asked) {
  const options& settings = asked.settings();
  const std::unique_ptr<scout> guide = asked.make_scout(false);
  text_writer call;
  call.word(asked.name()).number(settings.shard.index).number(settings.shard.of);
  call.bound(asked.shared().depth_limit()).number(settings.solution_limit ? 1 : 0);
  call.number(fingerprint(asked, *guide).value(checkpoint_version));
  return {guide->gave_up() ? "" : call.text(), settings.checkpoint.label,
          settings.checkpoint.input};
}

/// Throws std::invalid_argument on all ranks, unless they all have rank 0's search.
inline void compare_searches(channel& mail, const std::array<std::string, 3>& mine) {
  bool same = true;
  for (const std::string& line : mine) {
    const std::string first = mail.broadcast(line);
    same = same && (line == first || line.empty() || first.empty());
  }
  const int odd_one = mail.least(same ? mail.size() : mail.rank());
  if (odd_one == mail.size()) return;
  throw std::invalid_argument{"backtrack: rank " + std::to_string(odd_one) +
                              " has another problem, question or options than rank 0"};
}

/// Rank 0's side. Each step is one `together`, and it announces each round. Returns the result.
inline report lead_cluster(channel& mail, question& asked, worker& lead, const alarm& timer) {
  const options& settings = asked.settings();
  const auto ranks = static_cast<std::uint64_t>(mail.size());
  logbook book{asked, timer};
  coordinator centre{mail, asked, book};
  record state;
  together(mail, [&] { state.open = book.open(); });
  const std::uint64_t solutions_before =
      settings.checkpoint.solution_limit_spans_runs ? 0 : asked.save().solutions;
  // `first` stops at one solution by itself.
  const bool counts_solutions =
      settings.solution_limit && std::string_view{asked.name()} != "first";

  for (bool alone = false; !alone;) {
    const std::uint64_t nodes = settings.node_limit.value_or(unlimited) - state.nodes;
    const std::uint64_t solutions =
        counts_solutions
            ? *settings.solution_limit -
                  std::min(*settings.solution_limit, asked.save().solutions - solutions_before)
            : settings.solution_limit.value_or(unlimited);
    asked.shared().resume(solutions);
    if (solutions == 0) asked.shared().halt(outcome::solution_limit);
    if (state.open.empty() || asked.shared().halted()) break;
    alone = nodes / ranks < 1000 || (counts_solutions && solutions < ranks);
    const std::uint64_t shares = alone ? 1 : ranks;
    asked.shared().resume(solutions / shares);
    mail.broadcast(
        text_writer{}.word("round").number(nodes / shares).number(solutions / shares).text());
    together(mail,
             [&] { state = centre.run_round(lead, std::move(state.open), nodes / shares, alone); });
  }

  mail.broadcast("end");
  summary ended;
  together(mail, [&] {
    state.found = asked.save();
    ended = book.close(state);
  });
  return {.state = {{}, state.found, ended.nodes, ended.elapsed}, .halt = ended.why};
}

/// The other ranks' side of the same steps.
inline report follow_cluster(channel& mail, question& asked, worker& lead) {
  follower member{mail, asked};
  together(mail, [] {});
  for (std::string plan; (plan = mail.broadcast({})) != "end";) {
    text_reader in{plan};
    const std::uint64_t nodes = in.expect("round").number();
    asked.shared().resume(in.number());
    together(mail, [&] { member.run_round(lead, nodes); });
  }
  together(mail, [] {});
  return {};
}

/// Every rank calls this with the same question.
class on_cluster {
 public:
  /// It sets `joined` at its first step with the other ranks.
  on_cluster(channel& mail, bool& joined) : mail_{mail}, joined_{joined} {}

  summary operator()(question& asked, worker& lead) const {
    std::optional<alarm> timer;
    std::array<std::string, 3> description;
    joined_ = true;
    together(mail_, [&] {
      timer.emplace(asked.shared(), asked.settings()).start_ticking();
      description = describe_search(asked);
    });
    compare_searches(mail_, description);
    const report mine = mail_.rank() == 0 ? lead_cluster(mail_, asked, lead, *timer)
                                          : follow_cluster(mail_, asked, lead);
    const report end = decode(mail_.broadcast(encode(mine)));
    together(mail_, [&] {
      asked.absorb(since(asked.save(), end.state.found));
      if (asked.collect(nullptr)) asked.deliver();
    });
    return {end.halt, end.state.nodes, end.state.elapsed};
  }

 private:
  channel& mail_;
  bool& joined_;
};

}  // namespace backtrack::detail
