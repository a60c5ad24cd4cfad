// Compiles a model for its plain tree, or for counting. The order of the propagators is part of
// that tree.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>
#include "backtrack/detail/cp/compiler/compiler.hpp"

namespace backtrack::cp::detail {

class plain_compiler final : compiler {
 public:
  plain_compiler(const specification& said, compiled_model& made,
                 const backtrack::detail::shared_limits& limits,
                 backtrack::detail::shared_limits& memory, std::vector<factor>* factors)
      : compiler{said, made, limits, memory, factors} {
    const specification& written = made.written;
    for (const formula_ptr& each : written.domains) require(*each);
    for (requirement_ = 0; requirement_ < written.first_clue; ++requirement_)
      require(*written.requirements[requirement_].condition);
    requirement_ = no_requirement;
    const std::size_t stated = comparisons_.size();
    if (written.objective) made.objective = view_of(*written.objective);
    if (written.objective && written.objective->defined) require(*written.objective->defined);
    define_all();

    // Comparisons come last, so that one on a sum that has a variable by now is on that variable.
    post(std::span{comparisons_}.first(stated));
    made.place_of_clues = made.all.size();
    post(std::span{comparisons_}.subspan(stated));
    define_all();
  }

 private:
  using comparison = std::pair<signed_condition, std::uint32_t>;  ///< with its requirement

  void require(const formula& root) {
    for (std::vector<signed_condition> left{{&root}}; !left.empty();) {
      const signed_condition next = left.back().without_negations();
      const auto [f, wanted] = next;
      left.pop_back();
      if (!(next.as_fact() ? made_.required_facts : required_).insert(next).second) continue;
      if (f->what == (wanted ? kind::conjunction : kind::disjunction)) {
        for (std::size_t i = f->operands.size(); i-- > 0;)
          left.push_back({f->operands[i].get(), wanted});
      } else if (f->what == kind::operation) {
        for (propagator_ptr& each : propagators_for(next)) add(std::move(each));
        note_factor(*f, wanted);
      } else {
        comparisons_.emplace_back(next, requirement_);
      }
    }
  }

  void post(std::span<const comparison> comparisons) {
    for (const auto& [said, requirement] : comparisons) {
      const auto [f, wanted] = said;
      requirement_ = requirement;
      const linear_form sum = sum_for(*f);
      propagator_ptr made = compare(sum, f->what == kind::equal, wanted);
      made->run_once_if_unary(store_);
      add(std::move(made));
      note_factor(sum, f->what == kind::equal, wanted);
    }
  }

  void define_condition(const formula& f, view truth) override {
    const linear_form sum = sum_for(f);
    add(reify(sum, f.what == kind::equal, truth));
    note_factor(sum, f.what == kind::equal, true, truth);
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
    const formula_ptr count = make_plain(kind::sum, std::move(parts));
    return shortened(form_of(*count, nullptr).subtracted_from(needed));
  }

  std::vector<comparison> comparisons_;
  condition_set required_;
};

}  // namespace backtrack::cp::detail
