// Registers contenders that must all give one answer with Google Benchmark.
#pragma once

#include <benchmark/benchmark.h>

#include <backtrack/count.hpp>
#include <functional>
#include <string>
#include <utility>
#include <vector>

namespace races {

using backtrack::big_count;

struct contender {
  std::string name;
  std::function<big_count()> run;
};

/// Each becomes the benchmark "name/contender". `answer` is published, or else empty, and then the
/// report checks the contenders against each other.
inline void race(const std::string& name, const std::string& answer,
                 const std::vector<contender>& field) {
  for (const contender& each : field) {
    const auto measure = [answer, run = each.run](benchmark::State& state) {
      big_count found;
      while (state.KeepRunning()) found = run();
      state.SetLabel(found.str());
      if (!answer.empty() && found.str() != answer) state.SkipWithError("wrong answer");
    };
    benchmark::RegisterBenchmark((name + "/" + each.name).c_str(), measure)->UseRealTime();
  }
}

template <backtrack::problem P>
contender counting(P p, std::string name = "backtrack", backtrack::options settings = {}) {
  return {std::move(name), [p = std::move(p), settings = std::move(settings)] {
            return backtrack::count(p, settings).value;
          }};
}

}  // namespace races
