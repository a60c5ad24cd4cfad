// Steps that all ranks take together, and that fail on all or on none.
#pragma once

#include <exception>
#include <functional>
#include <stdexcept>
#include <string>

#include "backtrack/detail/checkpoint/fingerprint.hpp"
#include "backtrack/detail/checkpoint/snapshot_text.hpp"
#include "backtrack/detail/mpi/channel.hpp"

namespace backtrack::detail {

/// Runs `action` on every rank. If it throws on any, this throws on all: there the same exception,
/// and elsewhere one with its message.
inline void together(channel& link, const std::function<void()>& action) {
  std::exception_ptr failure;
  std::string message = "an exception of unknown type";
  bool is_checkpoint_error = false;
  try {
    action();
  } catch (const std::exception& error) {
    failure = std::current_exception();
    message = error.what();
    is_checkpoint_error = dynamic_cast<const checkpoint_error*>(&error) != nullptr;
  } catch (...) {
    failure = std::current_exception();
  }
  const int failed_rank = link.least(failure ? link.rank() : link.size());
  if (failed_rank == link.size()) return;
  message = link.broadcast(message, failed_rank);
  link.broadcast_value(is_checkpoint_error, failed_rank);
  if (failure) std::rethrow_exception(failure);
  if (is_checkpoint_error) throw checkpoint_error{message};
  throw std::runtime_error{"on rank " + std::to_string(failed_rank) + ": " + message};
}

/// Throws std::invalid_argument on all ranks, unless they all have rank 0's search.
inline void compare_searches(channel& link, question& asked) {
  const options& settings = asked.settings;
  // Rank 0 looks at as many nodes as it has time for, and the others then at as many.
  std::uint64_t nodes = 0;
  text_writer call;
  const auto describe = [&] {
    try {
      const fingerprint problem = link.rank() == 0 ? take_fingerprint(asked, std::uint64_t{1} << 15)
                                                   : repeat_fingerprint(asked, nodes);
      nodes = problem.nodes;
      call.word(asked.traits.name).number(settings.shard.index).number(settings.shard.of);
      call.bound(asked.limits.depth_limit()).number(settings.solution_limit ? 1 : 0);
      call.number(problem.value);
    } catch (const search_halted&) {  // NOLINT(bugprone-empty-catch): its text stays empty
    }
  };
  together(link, [&] { link.rank() == 0 ? describe() : void(); });
  link.broadcast_value(nodes);
  together(link, [&] { link.rank() != 0 ? describe() : void(); });
  // A text is empty if its rank doesn't know: the checkpoint matters only on rank 0, and a rank
  // that is halted already will search nothing.
  const command_line& given = settings.checkpoint.from_command_line;
  bool same = true;
  for (const std::string& mine :
       {call.text(), settings.checkpoint.label, given.arguments, given.input}) {
    const std::string first = link.broadcast(mine);
    same = same && (mine == first || mine.empty() || first.empty());
  }
  const int odd_one = link.least(same ? link.size() : link.rank());
  if (odd_one == link.size()) return;
  throw std::invalid_argument{"backtrack: rank " + std::to_string(odd_one) +
                              " has another problem, question or options than rank 0"};
}

}  // namespace backtrack::detail
