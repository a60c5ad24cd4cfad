// A model compiled for counting, after propagation at its root.
#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>
#include <utility>
#include <vector>
#include "backtrack/detail/cp/compiler/compiled_model.hpp"
#include "backtrack/detail/search/memory_claim.hpp"

namespace backtrack::cp::detail {

class factor_graph {
 public:
  /// It heeds `limits`, and charges `memory`. If it throws `search_halted`, the caller can choose
  /// when to free what it has made.
  void build(const specification& written, const shared_limits& limits, shared_limits& memory) {
    compile_for_counting(written, compiled, factors, limits, memory);
    root = store{compiled.start};
    root.heed(&limits);
    std::vector<const propagator*> all;
    add_pointers(all, compiled.all);
    net = {root, all};
    root.watch(net.watchers(true));
    net.wake_all(root, true);
    root_ending = net.propagate(root).end;
    throw_if_halted(root);
    if (root_ending == propagation::failed) factors.clear();
    std::erase_if(factors,
                  [&](const factor& each) { return each.own.empty() || each.cannot_fail(root); });
    factors_of.resize(root.variables());
    for (factor& each : factors) {
      throw_if_halted(root);
      each.find_scope(root);
      for (const variable_id id : each.scope) factors_of[id].push_back(&each);
    }
    find_projected(written);
    if (!memory.claim_memory(512 * root.variables() + 2 * root.heap_bytes()))
      memory.run_out_of_memory();
  }

  bool is_open(variable_id id) const { return !root[id].is_fixed(); }

  variable_id counted_by = 0;  ///< unless it is 0, the counts are wanted for each of its values

  compiled_model compiled;
  std::vector<factor> factors;
  store root;
  network net;
  propagation::ending root_ending = propagation::finished;
  std::vector<std::vector<factor*>> factors_of;  ///< by variable

  /// By variable: whether its values don't tell solutions apart. A helper or an auxiliary variable
  /// that follows from the user's can't multiply them, and so is counted like those.
  std::vector<bool> is_projected;

 private:
  void find_projected(const specification& written) {
    for (variable_id id = 0; id < root.variables(); ++id)
      is_projected.push_back(
          is_open(id) && (id > written.variables.size() || written.variables[id - 1]->has_helper));
    const auto projected = [this](variable_id id) { return is_projected[id]; };
    std::vector<std::ptrdiff_t> unknowns;  // by factor
    std::vector<const factor*> ready;
    for (const factor& each : factors) {
      if (unknowns.emplace_back(std::ranges::count_if(each.scope, projected)) == 1)
        ready.push_back(&each);
    }
    while (!ready.empty()) {
      throw_if_halted(root);
      const factor& next = *ready.back();
      ready.pop_back();
      const auto last = std::ranges::find_if(next.scope, projected);
      if (last == next.scope.end() || !next.determines(*last)) continue;
      is_projected[*last] = false;
      for (const factor* each : factors_of[*last]) {
        if (--unknowns.begin()[each - factors.data()] == 1) ready.push_back(each);
      }
    }
  }
};

}  // namespace backtrack::cp::detail
