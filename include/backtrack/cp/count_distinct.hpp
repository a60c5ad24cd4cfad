// Counts a model's solutions up to symmetry. By Burnside's lemma, that is the mean over the group
// of the solutions that are their own image.
#pragma once

#include <algorithm>
#include <concepts>
#include <cstdint>
#include <optional>
#include <type_traits>
#include <vector>

#include "backtrack/count.hpp"
#include "backtrack/cp/symmetry.hpp"
#include "backtrack/detail/cp/questions/value_counts.hpp"
#include "backtrack/detail/search/out_of_memory.hpp"
#include "backtrack/first.hpp"

namespace backtrack::cp {
namespace detail {

using backtrack::detail::pass_driver;

[[noreturn]] inline void refuse_symmetries() {
  refuse("a symmetry of count_distinct turns a solution into something that is none");
}

/// Holds the images of a few solutions against the model, as far as that is quick.
template <std::same_as<model> Model>
void try_symmetries(const Model& m, const item_values& pairs,
                    const std::vector<permutation>& generators, pass_driver& passes) {
  const auto solve = [&](const Model& asked) {
    return passes.run([&](options left) {
      left.node_limit = std::min<std::uint64_t>(left.node_limit.value_or(5000), 5000);
      left.threads = 1;
      left.on_progress = nullptr;
      return backtrack::first(asked, left);
    });
  };
  backtrack::detail::stable_rng random{0};
  for (int tries = generators.empty() ? 0 : 4; tries > 0; --tries) {
    Model hinted = m;
    pairs.hint_at_random(hinted, random);
    const std::optional<assignment> solution = solve(hinted).value;
    if (!solution) return;
    for (const permutation& each : generators) {
      Model image = m;
      pairs.require_image(image, *solution, each);
      if (const auto found = solve(image); found.complete() && !found.value) refuse_symmetries();
    }
  }
}

template <std::same_as<model> Model>
big_count count_orbits(const Model& m, const item_values& pairs, permutation_group& group,
                       pass_driver& passes) {
  big_count sum = 0;
  for (const auto& [member, alike] : group.classes()) {
    Model fixed = m;
    pairs.require_fixed(fixed, *member);
    const result<big_count> counted = passes.run([&](options left) {
      left.on_progress = passes.progress_of_next();
      return backtrack::count(fixed, left);
    });
    if (!counted.complete()) throw pass_driver::interrupted{counted.why};
    sum += counted.value * alike;
    if (sum.is_zero()) break;  // the model has no solution
  }
  if (sum % group.size() != 0) refuse_symmetries();
  return sum / group.size();
}

}  // namespace detail

/// The solutions, where those that the symmetries turn into each other count as one. The list has
/// each variable but the helpers. The symmetries must turn solutions into solutions, and needn't be
/// more than generate the group. Cut short, it is 0.
template <std::same_as<model> Model = model>  // so that only a program that calls it compiles it
result<big_count> count_distinct(const std::type_identity_t<Model>& m, const list& items,
                                 const std::vector<symmetry>& symmetries,
                                 const options& settings = {}) {
  backtrack::detail::refuse_part_of_the_tree("count_distinct", settings);
  detail::pass_driver passes{settings};
  const detail::item_values pairs{m, items};
  std::vector<detail::permutation> generators;
  generators.reserve(symmetries.size());
  for (const symmetry& each : symmetries) generators.push_back(pairs.permutation_of(each));
  result<big_count> made{0};
  try {
    detail::permutation_group group{pairs.size(), generators,
                                    detail::shared_limits{settings}.memory_limit(), passes};
    detail::try_symmetries(m, pairs, generators, passes);
    made.value = detail::count_orbits(m, pairs, group, passes);
  } catch (const detail::pass_driver::interrupted& ended) {
    if (!backtrack::detail::expects_partial_answer(settings))
      backtrack::detail::throw_out_of_memory(false);
    made.why = ended.why;
  }
  made.stats.solutions = static_cast<std::uint64_t>(std::min<big_count>(made.value, UINT64_MAX));
  if (made.complete()) passes.report_end({0, made.stats.solutions});
  return passes.conclude(std::move(made));
}

}  // namespace backtrack::cp
