// Registers contenders that must all give one answer with Google Benchmark.
#pragma once

#include <benchmark/benchmark.h>

#include <backtrack/count.hpp>
#include <concepts>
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

/// Sets `count` against `recursion(p)`. A CPU with AVX-512 also shows what AVX2 makes of the masks.
template <backtrack::problem P, std::invocable<const P&> Recursion>
void against(Recursion recursion, const std::string& name, const std::string& answer, const P& p) {
  race(name, answer, {{"recursion", [=] { return recursion(p); }}, counting(p)});

  using namespace backtrack::detail;
  if constexpr (suits_lanes<P> && !has_key<P>) {
    if (best_instruction_set() < instruction_set::avx512) return;
    const auto held_to_avx2 = [p] {
      overrides narrow{.widest = instruction_set::avx2};
      return backtrack::count(overridden<P>{p, &narrow}).value;
    };
    race(name, answer, {{"AVX2", held_to_avx2}});
  }
}

}  // namespace races
