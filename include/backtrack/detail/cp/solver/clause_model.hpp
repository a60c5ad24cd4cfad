// A model in the form that the solver needs. Solvers on several threads share it.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "backtrack/detail/cp/compiler/compiled_model.hpp"
#include "backtrack/detail/cp/plain_tree/brancher.hpp"

namespace backtrack::cp::detail {

struct clause_model {
  /// `made` is compiled for the solver. It may throw `search_halted`.
  clause_model(const std::shared_ptr<compiled_model>& made, const shared_limits& limits)
      : compiled{made}, branching{made->written, made->start} {
    made->start.heed(&limits);
    net = make_network(made->start, {});
    made->start.heed(nullptr);
  }

  /// Of its own propagators and some `more`.
  std::shared_ptr<const network> make_network(store& s,
                                              std::span<const propagator_ptr> more) const {
    std::vector<const propagator*> all;
    add_pointers(all, compiled->all);
    add_pointers(all, more);
    return std::make_shared<const network>(s, all);
  }

  std::shared_ptr<const compiled_model> compiled;
  brancher branching;
  std::shared_ptr<const network> net;
};

}  // namespace backtrack::cp::detail
