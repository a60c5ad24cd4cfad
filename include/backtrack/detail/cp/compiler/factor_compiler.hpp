// Compiles a model for counting: the propagators of the plain tree, grouped into factors.
#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "backtrack/detail/cp/compiler/factor.hpp"
#include "backtrack/detail/cp/compiler/plain_compiler.hpp"
#include "backtrack/detail/cp/constraints/sum_residual.hpp"

namespace backtrack::cp::detail {

class factor_compiler final : plain_compiler {
 public:
  using plain_compiler::plain_compiler;

  /// It takes the clues too. It leaves out the objective, which would join variables for nothing.
  void compile_factors(std::vector<factor>& factors) {
    factors_ = &factors;
    const std::vector<conjunct> all = normal_form(made_.written, requirements_taken::all, store_);
    post_operations(all);
    define_all();
    post_comparisons(all);
    define_all();
  }

 private:
  /// Each partial sum would add to the keys.
  linear_form shortened(linear_form sum) override { return sum; }

  void on_operation(const formula& f, bool wanted, std::optional<view> result) override {
    factor made{f.applies->make_residual(store_, operands_of(f)), wanted, result};
    made.is_lazy = made.is_required() && made.needs->spares_propagation();
    if (made.is_lazy) made_.all.back()->rank = priority::optional;
    add_factor(std::move(made));
  }

  void on_comparison(const linear_form& sum, bool is_equation, bool wanted,
                     std::optional<view> result, variable_id defines) override {
    const bool is_long = std::ssize(sum.terms) > 2 * run;
    if (is_long) made_.all.back()->rank = priority::optional;
    add_factor({std::make_unique<sum_residual>(store_, sum, is_equation),
                wanted,
                result,
                {},
                is_long,
                defines});
  }

  void add_factor(factor made) {
    charge(384 + 64 * made.needs->items().size());
    add_pointers(made.own,
                 std::span{made_.all}.subspan(std::exchange(in_factors_, made_.all.size())));
    if (made.result) made.defines = made.result->id;
    factors_->push_back(std::move(made));
  }

  std::vector<factor>* factors_ = nullptr;
  std::size_t in_factors_ = 0;  ///< how many of the propagators belong to a factor
};

}  // namespace backtrack::cp::detail
