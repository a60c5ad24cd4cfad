// Lets layers answer a count in the walker's place.
#pragma once

#include <concepts>
#include <utility>

#include "backtrack/detail/layers/layered_count.hpp"
#include "backtrack/detail/questions/base.hpp"

namespace backtrack::detail {

/// As `answer`. The question takes what the layers have found in its `settle`.
template <typed_question Question, std::destructible Weight = no_weights,
          search_driver Run = decltype(&run_search)>
auto answer_with_layers(Question&& asked, const Weight& weight = {}, Run run = run_search) {
  using problem_type = std::remove_cvref_t<decltype(asked.subject)>;
  if constexpr (suits_layers<problem_type>) {
    layered_count<problem_type, Weight> layers{asked, asked.subject, weight, asked.is_by_depth};
    if (asked.settings.engine == engine::automatic && !asked.settings.solution_limit)
      asked.alternative = &layers;
    return answer(asked, [&](question& /*asked*/, worker& callers_worker) {
      search_summary ended = run(asked, callers_worker);
      if (layers.found) {
        asked.settle(std::move(layers.found->totals), layers.found->solutions);
        if (layers.found->leaves_out_nodes) ended.why = outcome::depth_limit;
      }
      return ended;
    });
  } else {
    return answer(asked, run);
  }
}

}  // namespace backtrack::detail
