// differential_test [CASES [FIRST_SEED]]: every question, with features drawn together at random,
// against the plain recursion. A failure prints its seed and settings.
#include <algorithm>
#include <exception>
#include <iostream>
#include <sstream>

#include "support/scratch_folder.hpp"
#include "trial.hpp"

namespace differential {
namespace {

constexpr std::uint64_t usual_cases = 40'000;

/// The paths that some case must have taken, or the test has lost its point. In a short run, any
/// question may take each path. A few cases are only for looking into a failure.
std::vector<std::string> wanted_paths(std::uint64_t cases) {
  if (cases < 3000) return {};
  std::vector<std::string> wanted;
  const auto want = [&](const std::string& path, const std::vector<std::string>& questions) {
    if (cases < usual_cases) return wanted.push_back(path);
    for (const std::string& name : questions)
      wanted.push_back(std::string{name}.append(": ").append(path));
  };
  const auto up_to = [](question last) {
    return std::vector<std::string>{question_names.begin(),
                                    question_names.begin() + static_cast<int>(last) + 1};
  };
  want("threads and splits", up_to(question::shortest));
  want("threads, cut short", up_to(question::shortest));
  want("threads and shards", up_to(question::maximize));
  want("threads", {"beam", "restarts"});
  for (const char* path : {"lanes and threads", "the widest lanes"}) {
    want(path, {"count", "sum", "count_by", "for_each", "first", "minimize", "maximize", "sample",
                "shortest"});
  }
  want("fewer nodes", {"count", "count_by_depth", "first", "minimize", "maximize", "sample",
                       "shortest", "weighted_count", "beam", "best_first"});
  for (const char* path : {"layers", "split layers"})
    want(path, {"count", "count_by_depth", "weighted_count"});
  want("layers and threads", {"count", "count_by_depth"});
  want("resumed", {"count", "sum", "count_by", "count_by_depth", "first", "minimize", "maximize",
                   "resumable"});
  want("a model", up_to(question::restarts));
  want("a model, resumed", {"count", "first", "minimize", "maximize"});
  want("a model on threads", {"count", "for_each", "minimize", "beam", "restarts"});
  return wanted;
}

int run(std::uint64_t cases, std::uint64_t first_seed) {
  std::vector<form> forms = scalar_forms();
  for (const form& each : mask_forms()) forms.push_back(each);
  forms.push_back(model_form());
  const testing::scratch_folder folder;
  coverage reached;
  int failures = 0;
  for (std::uint64_t seed = first_seed; seed < first_seed + cases && failures < 10; ++seed) {
    std::ostringstream log;
    try {
      trial{seed, forms, cases == 1 ? std::cout : log, reached}.run(folder / "checkpoint");
    } catch (const std::exception& error) {
      std::cout << "seed " << seed << " fails: " << error.what() << '\n' << log.str() << std::flush;
      ++failures;
    }
  }
  for (const std::string& path : wanted_paths(cases)) {
    std::cout << path << ": " << reached[path] << " runs\n";
    if (reached[path] < std::max(cases, usual_cases) / 8000) ++failures;
  }
  std::cout << failures << " failures\n";
  return failures == 0 ? 0 : 1;
}

}  // namespace
}  // namespace differential

int main(int argc, char** argv) {
  return differential::run(argc > 1 ? std::stoull(argv[1]) : differential::usual_cases,
                           argc > 2 ? std::stoull(argv[2]) : 0);
}
