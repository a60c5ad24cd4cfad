// Finds one solution after another, and rules out each with a clause.
#pragma once

#include <cstddef>
#include <vector>

#include "backtrack/detail/cp/searches/main_search.hpp"

namespace backtrack::cp::detail {

class enumerating_search final : public main_search {
 public:
  explicit enumerating_search(solution_pool& pool) : main_search{pool} {}

 private:
  void catch_up() override {
    for (; ruled_out_ < pool_.known.found.size(); ++ruled_out_) {
      std::vector<fact> differences;
      for (const formula_ptr& x : pool_.written.variables) {
        if (!x->has_helper)
          differences.push_back(
              {relation::not_equal, id_of(*x), pool_.known.found[ruled_out_]->values[x->index]});
      }
      solver_->require(differences);
    }
  }

  std::size_t ruled_out_ = 0;
};

}  // namespace backtrack::cp::detail
