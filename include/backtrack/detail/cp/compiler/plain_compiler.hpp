// Compiles a model for its plain tree. The order of the propagators is part of that tree.
#pragma once

#include <algorithm>
#include <optional>
#include <span>
#include <utility>
#include <vector>
#include "backtrack/detail/cp/compiler/compiler.hpp"

namespace backtrack::cp::detail {

class plain_compiler : protected compiler {
 public:
  plain_compiler(const specification& written, compiled_model& made, const shared_limits& limits,
                 shared_limits& memory)
      : compiler{written, made, limits, memory} {
    add_user_variables();
  }

  void compile_plain_tree() {
    const specification& written = made_.written;
    const std::vector<conjunct> all =
        normal_form(written, requirements_taken::without_clues, store_);
    const auto is_stated = [&](const conjunct& each) {
      return each.requirement != written.requirements.size();
    };
    const std::span<const conjunct> stated{all.begin(),
                                           std::ranges::partition_point(all, is_stated)};
    const std::span<const conjunct> of_objective = std::span{all}.subspan(stated.size());
    post_operations(stated);
    requirement_ = no_requirement;
    if (written.objective) made_.objective = view_of(*written.objective);
    post_operations(of_objective);
    define_all();
    post_comparisons(stated);
    made_.place_of_clues = made_.all.size();
    post_comparisons(of_objective);
    define_all();
  }

 protected:
  void post_operations(std::span<const conjunct> conjuncts) {
    for (const auto& [said, requirement] : conjuncts) {
      if (said.what->what != kind::operation) continue;
      requirement_ = requirement;
      for (propagator_ptr& each : propagators_for(said)) add(std::move(each));
      on_operation(*said.what, said.wanted, std::nullopt);
    }
  }

  /// They come last, so that one on a sum that has a variable by now is on that variable.
  void post_comparisons(std::span<const conjunct> conjuncts) {
    for (const auto& [said, requirement] : conjuncts) {
      const auto [f, wanted] = said;
      if (f->what == kind::operation) continue;
      if (said.as_fact()) made_.required_facts.insert(said);
      requirement_ = requirement;
      const linear_form sum = sum_for(*f);
      propagator_ptr made = compare(sum, f->what == kind::equal, wanted);
      made->run_once_if_unary(store_);
      add(std::move(made));
      on_comparison(sum, f->what == kind::equal, wanted, std::nullopt, 0);
    }
  }

 private:
  void define_condition(const formula& f, view truth) override {
    const linear_form sum = sum_for(f);
    add(reify(sum, f.what == kind::equal, truth));
    on_comparison(sum, f.what == kind::equal, true, truth, 0);
  }

  /// Any condition but an operation, as a comparison.
  linear_form sum_for(const formula& f) {
    if (f.what == kind::constant) return {.at_minima = 1 - f.min};
    if (f.what == kind::variable) return form_of(f, nullptr).subtracted_from(1);
    if (f.what == kind::equal || f.what == kind::at_most) return shortened(difference_of(f));

    // A chain of && or of || counts its parts that hold.
    const auto is_link = [&](const formula& part) { return part.what == f.what; };
    formulas parts;
    for (const formula* link : topological_order{{&f}, is_link}) {
      if (!is_link(*link)) continue;
      for (const formula_ptr& part : link->operands) {
        if (!is_link(*part)) parts.push_back(part);
      }
    }
    const integer needed = f.what == kind::conjunction ? std::ssize(parts) : 1;
    const formula_ptr count = make_total(kind::sum, std::move(parts));
    return shortened(form_of(*count, nullptr).subtracted_from(needed));
  }
};

}  // namespace backtrack::cp::detail
