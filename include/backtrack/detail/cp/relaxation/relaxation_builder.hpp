// Makes the linear relaxation of a model. An `element` of numbers, an `all_different`, a `circuit`
// and a `cardinality` have rows over the facts `x == v`.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "backtrack/detail/cp/relaxation/linear_program.hpp"
#include "backtrack/detail/cp/relaxation/objective_terms.hpp"

namespace backtrack::cp::detail {

class relaxation_builder {
 public:
  /// `root` is that of a solver of the model. It leaves out the rows beyond about `most_entries`.
  /// It may throw `search_halted`.
  static linear_program build(const compiled_model& model, const view& cost, const store& root,
                              std::size_t most_entries) {
    relaxation_builder self{model, root, most_entries};
    self.choose_columns();
    const objective_terms objective{model, cost};
    self.add_terms(objective.sum);
    std::optional<linear_program::row> sum = self.take_sum();
    if (!sum) return {};
    self.made_.cost = std::move(*sum);
    self.add_sums(objective);
    self.add_lists();
    self.add_clauses();
    self.add_links();
    return std::move(self.made_);
  }

 private:
  static constexpr word most_values = 1024;
  static constexpr std::uint32_t none = ~std::uint32_t{0};

  /// How a variable appears in the rows.
  struct meaning {
    std::uint32_t column = none;
    std::uint32_t first_value = none;  ///< the columns of its values
    std::uint32_t end_value = none;
    const outline::lookup* lookup = nullptr;  ///< whose result it is, in place of a column
    const fact* alias = nullptr;              ///< the same
  };

  relaxation_builder(const compiled_model& model, const store& root, std::size_t most_entries)
      : model_{model},
        root_{root},
        most_entries_{most_entries},
        meanings_(model.start.variables()) {}

  bool is_two_valued(variable_id id) const { return root_[id].bits == 3; }
  bool is_full() const { return made_.entries + made_.columns.size() > most_entries_; }

  /// Returns whether facts about its values can be in rows.
  bool list_values(variable_id id) {
    meaning& own = meanings_[id];
    if (own.first_value != none || root_[id].is_fixed() || is_two_valued(id)) return true;
    if (root_.is_wide(id) || root_.size(id) > most_values ||
        4 * made_.columns.size() > most_entries_ || !view{id}.is_moderate(root_))
      return false;
    own.first_value = static_cast<std::uint32_t>(made_.columns.size());
    value_cursor values{root_, {id}};
    for (integer value = 0; values.next(root_, {id}, value);) made_.columns.push_back({id, value});
    own.end_value = static_cast<std::uint32_t>(made_.columns.size());
    return true;
  }

  bool list_values(const views& items) {
    return std::ranges::all_of(items, [this](const view& x) { return list_values(x.id); });
  }

  bool is_usable(const outline::lookup& each) {
    return each.index.min(root_) >= 0 && each.index.max(root_) < std::ssize(each.numbers) &&
           list_values(each.index.id);
  }

  void choose_columns() {
    const outline& parts = model_.parts;
    for (const outline::lookup& each : parts.lookups) {
      if (is_usable(each) && !is_two_valued(each.index.id))
        meanings_[each.result.id].lookup = &each;
    }
    for (const auto& [id, said] : parts.aliases) {
      if (!is_two_valued(said.id) && root_.size(said.id) <= 128 && list_values(said.id))
        meanings_[id].alias = &said;
    }
  }

  // These add to the sum that is being made.

  void add_column(std::uint32_t column, int128 coefficient) {
    sum_.emplace_back(column, coefficient);
  }

  void add_own_column(variable_id id, int128 coefficient) {
    meaning& own = meanings_[id];
    if (own.column == none) {
      own.column = static_cast<std::uint32_t>(made_.columns.size());
      made_.columns.push_back({id, std::nullopt});
    }
    add_column(own.column, coefficient);
  }

  void add(const view& x, int128 coefficient) {
    const meaning& own = meanings_[x.id];
    limit_ -= coefficient * (x.is_fixed(root_) ? x.min(root_) : x.offset);
    coefficient = x.negated ? -coefficient : coefficient;
    if (x.is_fixed(root_)) return;
    if (own.lookup != nullptr) return add_lookup(*own.lookup, coefficient);
    if (own.alias != nullptr) return add_fact(*own.alias, coefficient);
    add_own_column(x.id, coefficient);
  }

  void add_lookup(const outline::lookup& of, int128 coefficient) {
    value_cursor places{root_, of.index};
    for (integer i = 0; places.next(root_, of.index, i);)
      add_fact(of.index.equals(i), coefficient * of.numbers.begin()[i]);
  }

  /// 1 where it holds. A fact that no columns can say spoils the sum.
  void add_fact(const fact& said, int128 coefficient) {
    const meaning& own = meanings_[said.id];
    if (said.holds(root_) || (!said).holds(root_)) {
      limit_ -= said.holds(root_) ? coefficient : 0;
    } else if (is_two_valued(said.id)) {
      const domain& d = root_[said.id];
      add(said.allows(d.max) ? view{d.id, false, -d.min} : view{d.id, true, d.max}, coefficient);
    } else if (own.first_value == none) {
      is_spoilt_ = true;
    } else if (said.what == relation::not_equal) {
      limit_ -= coefficient;
      add_fact(!said, -coefficient);
    } else {
      const auto all =
          std::span{made_.columns}.subspan(own.first_value, own.end_value - own.first_value);
      const auto after = std::ranges::upper_bound(all, said.value, {},
                                                  [](const auto& each) { return *each.value; });
      const auto border = static_cast<std::uint32_t>(own.first_value + (after - all.begin()));
      const std::uint32_t first = said.what == relation::above   ? border
                                  : said.what == relation::equal ? border - 1
                                                                 : own.first_value;
      for (std::uint32_t i = first; i < (said.what == relation::above ? own.end_value : border);
           ++i)
        add_column(i, coefficient);
    }
  }

  void add_equality(const view& x, integer value) {
    if (x.contains(root_, value)) add_fact(x.equals(value), 1);
  }

  void add_terms(const linear_row& row) {
    for (const weighted_term& each : row.terms) add(each.item(), each.weight);
    limit_ += row.limit;
  }

  /// Nothing if it is spoilt, or its numbers are large.
  std::optional<linear_program::row> take_sum() {
    std::ranges::sort(sum_);
    linear_program::row made{{}, clamped(limit_)};
    int128 size = magnitude(std::exchange(limit_, 0));
    for (auto next = sum_.begin(); next != sum_.end() && size <= largest_moderate;) {
      const std::uint32_t column = next->first;
      int128 coefficient = 0;
      for (; next != sum_.end() && next->first == column; ++next) coefficient += next->second;
      const linear_program::column& own = made_.columns[column];
      size += magnitude(clamped(coefficient)) * std::max(-own.min(root_), own.max(root_));
      if (coefficient != 0) made.entries.push_back({column, clamped(coefficient)});
    }
    sum_.clear();
    made.size = clamped(size + 1);
    return std::exchange(is_spoilt_, false) || size > largest_moderate
               ? std::nullopt
               : std::optional{std::move(made)};
  }

  void end_row(bool is_equation) {
    throw_if_halted(root_);
    std::optional<linear_program::row> row = take_sum();
    if (!row || row->entries.empty() || is_full()) return;
    integer most = 0;
    for (const auto& [column, coefficient] : row->entries)
      most += coefficient * (coefficient > 0 ? made_.columns[column].max(root_)
                                             : made_.columns[column].min(root_));
    if (!is_equation && most <= row->limit) return;
    row->is_equation = is_equation;
    made_.entries += row->entries.size();
    made_.rows.push_back(std::move(*row));
  }

  void add_sums(const objective_terms& objective) {
    for (const conditional_row& each : model_.rows) {
      if (each.is_of_equation || !each.condition.holds(root_) || is_full()) continue;
      add_terms(each.row);
      end_row(false);
    }
    for (const auto& [low, high] : model_.parts.ordered) {
      add(low, 1);
      add(high, -1);
      end_row(false);
    }
    for (const bool is_of_cost : {false, true}) {
      for (std::size_t i = 0; i < model_.parts.equations.size(); ++i) {
        const auto used = objective.used_equations.find(i);
        if ((used != objective.used_equations.end()) != is_of_cost ||
            (is_of_cost && meanings_[used->second].column == none))
          continue;
        add_terms(model_.parts.equations[i]);
        end_row(true);
      }
    }
    for (const outline::lookup& each : model_.parts.lookups) {
      if (meanings_[each.result.id].lookup == &each || is_full() || !is_usable(each)) continue;
      add_lookup(each, 1);
      add(each.result, -1);
      end_row(true);
    }
  }

  void add_lists() {
    for (const outline::distinct_list& each : model_.parts.distinct_lists) {
      if (!are_moderate(root_, each.items) || !list_values(each.items)) continue;
      const hull values = range_of(root_, each.items);
      for (auto value = clamped(values.min);
           value <= values.max && values.max - values.min < 4 * int128{most_values} && !is_full();
           ++value) {
        for (const view& x : each.items) add_equality(x, value);
        limit_ += 1;
        end_row(values.max - values.min + 1 == std::ssize(each.items));
      }
      for (integer i = 0;
           each.visits_all && each.items.size() > 2 && i < std::ssize(each.items) && !is_full();
           ++i) {
        for (integer j = 0; j < i; ++j) {  // no cycle has just two nodes
          add_equality(each.items.begin()[i], j);
          add_equality(each.items.begin()[j], i);
          limit_ += 1;
          end_row(false);
        }
      }
    }
    for (const auto& [items, values, counts] : model_.parts.occurrence_counts) {
      for (std::size_t i = 0; i < values.size() && !is_full() && list_values(items); ++i) {
        for (const view& x : items) add_equality(x, values[i]);
        add(counts[i], -1);
        end_row(true);
      }
    }
  }

  void add_clauses() {
    for (std::size_t first = 0; const std::size_t end : model_.clause_ends) {
      const auto clause = std::span{model_.clauses}.subspan(first, end - first);
      first = end;
      const auto can_be_said = [this](const fact& each) {
        return root_[each.id].is_fixed() || is_two_valued(each.id) ||
               meanings_[each.id].first_value != none;
      };
      if (is_full() || !std::ranges::all_of(clause, can_be_said)) continue;
      for (const fact& each : clause) add_fact(each, -1);
      limit_ -= 1;
      end_row(false);
    }
  }

  /// A variable has one of its values, and is their sum.
  void add_links() {
    most_entries_ = SIZE_MAX;
    for (variable_id id = 0; id < meanings_.size(); ++id) {
      const meaning& own = meanings_[id];
      if (own.first_value == none) continue;
      for (std::uint32_t i = own.first_value; i < own.end_value; ++i) add_column(i, 1);
      limit_ += 1;
      end_row(true);
      if (own.column == none && own.lookup == nullptr) continue;
      for (std::uint32_t i = own.first_value; i < own.end_value; ++i)
        add_column(i, *made_.columns[i].value);
      add({id}, -1);
      end_row(true);
    }
  }

  const compiled_model& model_;
  const store& root_;
  std::size_t most_entries_;
  std::vector<meaning> meanings_;  ///< by variable
  linear_program made_;

  // The sum that is being made.
  std::vector<std::pair<std::uint32_t, int128>> sum_;
  int128 limit_ = 0;
  bool is_spoilt_ = false;
};

}  // namespace backtrack::cp::detail
