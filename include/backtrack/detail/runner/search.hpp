// Runs a question on one machine, from its options to its outcome.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <type_traits>
#include <utility>
#include <vector>

#include "backtrack/detail/runner/alarm.hpp"
#include "backtrack/detail/runner/logbook.hpp"
#include "backtrack/detail/runner/pace.hpp"
#include "backtrack/detail/runner/question.hpp"
#include "backtrack/detail/runner/runner.hpp"

namespace backtrack::detail {

/// A search that ends sooner than this couldn't have paid for a thread.
inline constexpr seconds warm_up_time{1e-3};

/// What the lead worker did on its own.
struct warm_up {
  pace found;
  std::uint64_t nodes = 0;
  seconds elapsed{};
  bool finished = false;
};

/// Walks the whole tree for a moment with no runner. For most searches that is all there is to do.
inline warm_up start_alone(question& asked, worker& lead, const alarm& timer) {
  const options& settings = asked.settings();
  const bool awaited = settings.threads != 1 || settings.on_progress;
  warm_up done{pace{awaited ? 2 : 4096}};
  const piece whole;
  lead.begin(whole);
  for (bool going = true; going;) {
    const stride last = lead.advance({std::min(done.found.steps(), asked.overridden().most_steps),
                                      settings.node_limit.value_or(unlimited) - done.nodes});
    lead.publish(whole.from);
    if (asked.collect(nullptr)) asked.deliver();
    const seconds now = timer.elapsed();
    done.found.learn(last, now - std::exchange(done.elapsed, now));
    done.nodes += last.nodes;
    done.finished = last.why == pause::finished;
    if (last.why == pause::needs_nodes) asked.shared().halt(outcome::node_limit);
    going = last.why == pause::resting && now < warm_up_time && !asked.shared().halted();
  }
  return done;
}

/// Goes on from a warm-up, or starts from a checkpoint or a shard.
inline summary run_long(question& asked, worker& lead, alarm& timer,
                        const std::optional<warm_up>& head) {
  struct book_keeper : overseer {
    book_keeper(question& asked, const alarm& timer) : book{asked, timer} {}
    bool tend(runner& search) override {
      if (book.due()) book.note(search.snapshot());
      return false;
    }
    logbook book;
  } keeper{asked, timer};

  const options& settings = asked.settings();
  const std::uint64_t nodes_so_far = head ? head->nodes : 0;
  runner search{asked, lead, settings.node_limit.value_or(unlimited) - nodes_so_far};
  std::vector<piece> pieces = keeper.book.open();
  if (head) {
    search.adopt(head->found, nodes_so_far);
  } else {
    search.add(std::move(pieces));
  }
  const bool awaited =
      search.threads() > 1 || settings.on_progress || !settings.checkpoint.file.empty();
  if (awaited) timer.start_ticking();
  search.run(keeper,
             asked.overridden().force_threads ? seconds{0} : warm_up_time - timer.elapsed());
  return keeper.book.close(search.snapshot());
}

/// `lead` is the calling thread's worker.
inline summary search(question& asked, worker& lead) {
  const options& settings = asked.settings();
  alarm timer{asked.shared(), settings};
  std::optional<warm_up> head;
  if (settings.checkpoint.file.empty() && settings.shard.of == 1 &&
      !asked.overridden().force_threads) {
    head = start_alone(asked, lead, timer);
    if (head->finished || asked.shared().halted())
      return {ending(asked, !head->finished), head->nodes, head->elapsed};
  }
  return run_long(asked, lead, timer, head);
}

/// How a question is run: by `search`, or by its counterpart for a cluster.
template <class Search>
concept search_function = std::is_invocable_r_v<summary, Search&, question&, worker&>;

struct on_this_machine {
  summary operator()(question& asked, worker& lead) const { return search(asked, lead); }
};

}  // namespace backtrack::detail
