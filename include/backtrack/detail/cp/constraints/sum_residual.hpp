// The residual of sum == 0 or sum <= 0 is how far the sum may still rise. It keeps a running total,
// so a long sum costs no more for each decision than a short one.
#pragma once

#include <algorithm>
#include <cstddef>
#include <memory>
#include <span>
#include <utility>
#include <vector>
#include "backtrack/detail/cp/constraints/sum_machine.hpp"
#include "backtrack/detail/cp/formulas/linear_form.hpp"
#include "backtrack/detail/cp/kernel/residual.hpp"

namespace backtrack::cp::detail {

class sum_residual final : public residual {
 public:
  /// Nothing has been removed from `s`.
  sum_residual(const store& s, linear_form sum, bool is_equation)
      : residual{{}},
        terms_{std::move(sum.terms)},
        constant_{sum.at_minima},
        is_equation_{is_equation} {
    std::ranges::sort(terms_, {}, &linear_form::term::id);
    for (const auto& [coefficient, id] : terms_) items_.push_back({id, false, -s[id].min});
  }

  bool write(frontier& here) override {
    const level& now = levels_[here.decided];
    if (now.least > 0 || (is_equation_ && now.least + now.width < 0)) return false;
    const int128 room = std::min(-now.least, now.width);
    here.add(static_cast<integer>(room));
    if (now.width > largest) here.add(static_cast<integer>(room >> 64));
    return true;
  }

  std::vector<link> links(const store& root) const override {
    const hull values = range_in(root);
    return {{items_, information_in(std::max<int128>(std::min(-values.min, values.max), 1) + 1)}};
  }

  bool determines(variable_id /*id*/) const override { return is_equation_; }

  bool is_sure(const store& s, bool to_hold) const override {
    const hull values = range_in(s);
    if (to_hold) return values.max <= 0 && (!is_equation_ || values.min == 0);
    return values.min > 0 || (is_equation_ && values.max < 0);
  }

  bool checks_forward(const store& root, variable_id last, bool is_required) const override {
    return !is_equation_ || is_required || !root.is_interval(last);
  }

  choice_kind as_choice(const store& root) const override {
    const auto are_all = [&](int128 coefficient) {
      return std::ranges::all_of(terms_, [&](const linear_form::term& each) {
        return root[each.id].is_fixed() ||
               (each.coefficient == coefficient && root[each.id].bits == 3);
      });
    };
    const hull values = range_in(root);
    if (values.min == -1 && are_all(1))
      return is_equation_ ? choice_kind::exactly_one : choice_kind::at_most_one;
    return is_equation_ && values.max == 1 && are_all(-1) ? choice_kind::exactly_one
                                                          : choice_kind::none;
  }

  /// A short sum takes fewer bits as a diagram.
  machine_ptr make_machine(const store& root, std::span<const variable_id> order) const override {
    const hull values = range_in(root);
    if (order.size() <= 16 || values.min > -2 || values.max - values.min > sum_machine::most ||
        values.max < 0)
      return nullptr;
    const std::vector<level> all = levels_for(root, order);
    std::vector<sum_machine::term> terms;
    terms.reserve(order.size());
    for (std::size_t i = 0; i < order.size(); ++i)
      terms.push_back({clamped(all[i].coefficient), all[i].best_value, clamped(all[i + 1].width)});
    return std::make_unique<sum_machine>(std::move(terms), clamped(-values.min), is_equation_);
  }

  std::size_t arrange(const store& root, std::span<const variable_id> order) override {
    levels_ = levels_for(root, order);
    return heap_bytes_of(levels_);
  }

  void decide(std::size_t place, integer value) override {
    const level& before = levels_[place];
    levels_[place + 1].least =
        before.least + before.coefficient * (int128{value} - before.best_value);
  }

 private:
  /// With some number of decided variables.
  struct level {
    int128 least;            ///< that the sum can be
    int128 width;            ///< by which it can be more
    int128 coefficient = 0;  ///< of the next variable
    integer best_value = 0;  ///< that keeps the sum least
  };

  std::vector<level> levels_for(const store& root, std::span<const variable_id> order) const {
    const hull values = range_in(root);
    std::vector<level> all{{values.min, values.max - values.min}};
    for (const variable_id id : order) {
      const auto own = std::ranges::lower_bound(terms_, id, {}, &linear_form::term::id);
      level& last = all.back();
      last.coefficient = own != terms_.end() && own->id == id ? own->coefficient : 0;
      last.best_value = last.coefficient < 0 ? root[id].max : root[id].min;
      all.push_back(
          {0, last.width - magnitude(last.coefficient) * (int128{root[id].max} - root[id].min)});
    }
    return all;
  }

  hull range_in(const store& s) const {
    hull made{constant_, constant_};
    for (std::size_t i = 0; const auto& [coefficient, id] : terms_) {
      const int128 offset = items_[i++].offset;
      (coefficient < 0 ? made.max : made.min) += coefficient * (s[id].min + offset);
      (coefficient < 0 ? made.min : made.max) += coefficient * (s[id].max + offset);
    }
    return made;
  }

  std::vector<linear_form::term> terms_;  ///< by variable. Their items start from 0
  int128 constant_;
  bool is_equation_;
  std::vector<level> levels_;
};

}  // namespace backtrack::cp::detail
