// Refuses options that make no sense, or that a question can't honour.
#pragma once

#include <cmath>
#include <stdexcept>
#include <string>

#include "backtrack/detail/parallel/question.hpp"

namespace backtrack::detail {

inline void check_options(const options& settings, const question_traits& traits,
                          bool is_mergeable) {
  const auto refuse = [&](bool wrong, const char* why) {
    if (wrong) throw std::invalid_argument{std::string{"backtrack: "} + traits.name + " " + why};
  };
  const bool saves = !settings.checkpoint.file.empty();
  refuse(traits.objection != nullptr, traits.objection);
  refuse(settings.threads < 0, "takes no negative number of threads");
  refuse(settings.time_limit && std::isnan(settings.time_limit->count()),
         "takes no time_limit that is not a number");
  refuse(settings.shard.index >= settings.shard.of, "needs shard.index below shard.of");
  refuse(settings.shard.of > 1 && (!traits.takes_shards || traits.sharing != sharing::pieces),
         "can't take a shard");
  refuse(
      settings.engine == engine::simd && !traits.has_lanes,
      "can't use engine::simd, which is for count, sum, count_by, first, shortest without a key, "
      "and minimize and maximize without a strategy, on a trivially copyable state of at most 64 "
      "bytes, with bits or bit_indices as candidates");
  refuse(
      saves && !is_mergeable,
      "can't take a checkpoint; count, sum, first, count_by_depth, count_by with integer groups, "
      "and minimize and maximize without a strategy can");
  refuse(saves && !(settings.checkpoint.every >= seconds{0}),
         "needs checkpoint.every of 0 or more");
}

inline void check_options(const question& asked) {
  check_options(asked.settings, asked.traits, asked.mergeable != nullptr);
  const checkpoint& saving = asked.settings.checkpoint;
  if (!saving.file.empty() && saving.label.empty() && !asked.identify_problem().covers_all_data)
    throw std::invalid_argument{
        "backtrack: a checkpoint needs a label that names the problem's data, or else a problem "
        "with checkpoint_identity(). A constraint model needs a label only if it, or the question, "
        "calls a function of yours"};
}

}  // namespace backtrack::detail
