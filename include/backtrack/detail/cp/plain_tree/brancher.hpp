// What the search decides next.
#pragma once

#include <algorithm>
#include <cstddef>
#include <numeric>
#include <optional>
#include <span>
#include <vector>
#include "backtrack/detail/cp/formulas/specification.hpp"
#include "backtrack/detail/cp/kernel/view.hpp"

namespace backtrack::cp::detail {

/// For a variable that is not wide: its value with so many below it.
inline integer nth_value(const store& s, variable_id id, word below) {
  value_cursor values{s, {id}};
  integer value = 0;
  for (word i = 0; i <= below; ++i) values.next(s, {id}, value);
  return value;
}

/// For the rules that look inside a domain. A wide variable is halved, as it has no holes.
inline fact inner_branch(const store& s, variable_id id, first_value rule, std::uint64_t seed) {
  const domain& d = s[id];
  const integer middle = std::midpoint(d.min, d.max);
  backtrack::detail::stable_hash chance;
  for (const word part : {seed, word{id}, static_cast<word>(d.min), s.size(id)}) chance.add(part);
  if (s.is_wide(id))
    return {rule == random_value && chance.value() % 2 == 1 ? relation::above : relation::at_most,
            id, middle};
  if (rule != middle_value)
    return {relation::equal, id,
            nth_value(s, id,
                      rule == median_value ? (s.size(id) - 1) / 2 : chance.value() % s.size(id))};
  integer low = middle;  // and its mirror image
  while (!s.contains(id, low) && !s.contains(id, d.min + d.max - low)) --low;
  return {relation::equal, id, s.contains(id, low) ? low : d.min + d.max - low};
}

/// A fact that keeps some values of an open variable, and not all.
inline fact first_branch(const store& s, variable_id id, first_value rule) {
  const domain& d = s[id];
  if (!s.is_interval(id) && (rule == lowest || rule == highest))
    return {relation::equal, id, rule == lowest ? d.min : d.max};
  const bool goes_up = rule == lowest || rule == lower_half;
  return {goes_up ? relation::at_most : relation::above, id, std::midpoint(d.min, d.max)};
}

/// Its members return the first branch, or nothing if they have no open variable. The second branch
/// is the opposite.
class brancher {
 public:
  brancher(const specification& written, store& s)
      : rules_{written.rules},
        ranks_{0},
        next_listed_{s.add_cells(1, 0)},
        best_of_block_{s.add_cells((written.variables.size() + 1) / block + 1, not_known)} {
    for (const formula_ptr& x : written.variables)
      ranks_.push_back((x->has_helper ? helper_bit : 0) | id_of(*x));
    for (const formula_ptr& x : written.decided_first) listed_.push_back(id_of(*x));
  }

  /// By the rules of `branch_on`.
  std::optional<fact> on_listed(store& s) const {
    if (listed_.empty()) return std::nullopt;
    word next = s.cell(next_listed_);
    while (next < listed_.size() && s[listed_[next]].is_fixed()) ++next;
    s.set_cell(next_listed_, next);
    if (next == listed_.size()) return std::nullopt;
    const branching_rule& rule = *std::ranges::upper_bound(rules_, next, {}, &branching_rule::end);
    const std::span<const variable_id> rest{listed_.data() + next, rule.end - next};
    const variable_id id = choose(s, rest, rule.variable);
    return rule.value >= median_value ? inner_branch(s, id, rule.value, rule.seed)
                                      : first_branch(s, id, rule.value);
  }

  /// On the first variable with the fewest values, where helpers come last. A large model remembers
  /// the best of each block of variables, so that a move doesn't have to look at them all.
  std::optional<fact> on_any(store& s) const {
    word best = ranks_.size() <= block ? best_among(s, 1, ranks_.size()) : none;
    for (std::size_t first = 0; ranks_.size() > block && first < ranks_.size(); first += block) {
      const std::size_t cell = best_of_block_ + first / block;
      if (s.cell(cell) == not_known)
        s.set_cell(cell, best_among(s, first, std::min(first + block, ranks_.size())));
      best = std::min(best, s.cell(cell));
    }
    if (best == none) return std::nullopt;
    return first_branch(s, static_cast<variable_id>(best & bits_up_to(id_bits - 1)), lowest);
  }

  /// The first of `among` is open.
  static variable_id choose(const store& s, std::span<const variable_id> among,
                            next_variable rule) {
    if (rule == in_order) return among.front();
    const auto score = [&](variable_id id) {
      if (rule == fewest_values) return static_cast<integer>(s.size(id));
      return rule == lowest_min ? s[id].min : -s[id].max;
    };
    variable_id best = among.front();
    for (integer best_score = score(best); const variable_id id : among) {
      if (rule == fewest_values && best_score == 2) break;
      if (s[id].is_fixed() || score(id) >= best_score) continue;
      best = id;
      best_score = score(id);
    }
    return best;
  }

  bool is_helper(variable_id id) const { return (ranks_[id] & helper_bit) != 0; }

  /// For a change at the root, which leaves no trail.
  void forget(store& s) const {
    for (std::size_t i = 0; i <= ranks_.size() / block; ++i)
      s.set_cell(best_of_block_ + i, not_known);
  }

  /// For the end of each move.
  void note_changes(store& s, store::mark start) const {
    if (ranks_.size() <= block) return;
    for (const domain& changed : s.changed_since(start)) {
      if (changed.id < ranks_.size()) s.set_cell(best_of_block_ + changed.id / block, not_known);
    }
  }

 private:
  // From the top, a variable's rank has whether it is a helper, its number of values less two, and
  // its id. A lower rank is better.
  static constexpr int id_bits = 31;
  static constexpr word helper_bit = word{1} << 63;
  static constexpr word most_counted = word{1} << 32;
  static constexpr word none = ~word{0};
  static constexpr word not_known = 0;
  static constexpr std::size_t block = 256;

  word best_among(const store& s, std::size_t first, std::size_t end) const {
    word best = none;
    for (auto id = static_cast<variable_id>(first); id < end && best >> id_bits != 0; ++id) {
      if (!s[id].is_fixed())
        best = std::min(best, (std::min(s.size(id), most_counted) - 2) << id_bits | ranks_[id]);
    }
    return best;
  }

  std::vector<variable_id> listed_;
  std::vector<branching_rule> rules_;
  std::vector<word> ranks_;    ///< by variable, without the number of values
  std::size_t next_listed_;    ///< a cell: those before it are fixed
  std::size_t best_of_block_;  ///< cells
};

}  // namespace backtrack::cp::detail
