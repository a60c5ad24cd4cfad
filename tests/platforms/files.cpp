// A search on threads saves itself, keeps a second run out, and resumes. This program is
// header-only.
#include <backtrack/count.hpp>
#include <iostream>

#include "support/scratch_folder.hpp"
#include "support/trees.hpp"

int main() {
  const testing::scratch_folder folder;
  const testing::full_tree endless{2, 62};
  std::stop_source source;
  std::string rival;
  const auto try_a_rival = [&](const backtrack::progress& /*now*/) {
    try {
      backtrack::count(endless, {.node_limit = 1, .checkpoint = folder.saving()});
    } catch (const backtrack::checkpoint_error& error) {
      rival = error.what();
    }
    source.request_stop();
  };
  const auto stopped = backtrack::count(endless, {.threads = 2,
                                                  .stop = source.get_token(),
                                                  .on_progress = try_a_rival,
                                                  .checkpoint = folder.saving()});
  const auto resumed =
      backtrack::count(endless, {.node_limit = 100, .checkpoint = folder.saving()});
  std::cout << rival << '\n'
            << stopped.stats.nodes << " nodes, and then " << resumed.stats.nodes << '\n';
  return rival.ends_with("in use by another run") &&
                 resumed.stats.nodes == stopped.stats.nodes + 100
             ? 0
             : 1;
}
