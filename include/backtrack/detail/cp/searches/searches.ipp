// The large parts of a model: its compilers, and its own searches.
#pragma once

#include <cstddef>
#include <memory>
#include <vector>
#include "backtrack/detail/cp/searches/counting/counting_search.hpp"
#include "backtrack/detail/cp/searches/narration.ipp"
#include "backtrack/detail/cp/searches/search_state.ipp"

#include "backtrack/detail/cp/compiler/plain_compiler.hpp"
#include "backtrack/detail/cp/searches/conflict_search.hpp"

namespace backtrack::cp::detail {

std::shared_ptr<compiled_model> compile(const specification& written,
                                        backtrack::detail::shared_limits& limits) {
  auto made = std::make_shared<compiled_model>();
  const plain_compiler work{written, *made, limits, limits, nullptr};
  return made;
}

std::unique_ptr<model_search> make_search(const specification& written, model_cache& cache,
                                          const backtrack::detail::own_search_request& request,
                                          backtrack::detail::shared_limits& limits,
                                          std::vector<std::size_t>* culprits) {
  if (culprits != nullptr) return std::make_unique<conflict_search>(written, limits, *culprits);
  return std::make_unique<solution_search>(written, cache, request, limits);
}

std::unique_ptr<model_count> make_count(const specification& written, model_cache& cache,
                                        const backtrack::detail::own_count_request& request,
                                        backtrack::detail::shared_limits& limits) {
  return std::make_unique<counting_search>(written, cache, request, limits);
}

}  // namespace backtrack::cp::detail
