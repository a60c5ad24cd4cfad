// Makes the stages of a `frontier_problem`. A stage decides one variable, or all of those that
// follow each other in the order and of which at most one is raised: to its higher value.
#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <deque>
#include <map>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "backtrack/detail/cp/counting/field_allocator.hpp"

namespace backtrack::cp::detail {

class stage_compiler {
 public:
  enum class status { working, done, refused };

  /// It refuses where it would need more than `most_work`, or too much `memory`.
  stage_compiler(const factor_graph& graph, const counting_plan& plan, std::size_t most_work,
                 shared_limits& memory)
      : graph_{graph},
        order_{plan.tree.order},
        most_work_{most_work},
        limits_{memory},
        memory_{memory},
        values_(graph.root.variables()),
        builder_{graph, plan, values_} {}

  /// Does one factor or one stage. It may throw `search_halted`.
  status step() {
    if (!(this->*phase_)() || work() > most_work_) return status::refused;
    return stages.size() == spans_.size() && !stages.empty() ? status::done : status::working;
  }

  /// In looks at a domain.
  std::size_t work() const { return builder_.work; }

  std::vector<stage> stages;
  std::size_t words = 0;  ///< of a state: a power of 2

 private:
  using node = decision_diagram::node;
  static constexpr std::size_t most_values = 1024;

  /// A factor in the form that the stages need.
  struct part {
    machine_ptr machine;
    std::size_t first_byte = 0;
    decision_diagram diagram;
    bit_field field;
    bool rules_out = false;  ///< it has no field, but sets the `ruled_out_` of its second variable
    std::size_t level = 0;   ///< of the next stage that it is in
  };

  bool charge(std::size_t bytes) { return memory_.resize(memory_.bytes() + bytes); }
  std::size_t index_of(const factor* f) const {
    return static_cast<std::size_t>(f - graph_.factors.data());
  }

  bool list_values() {
    for (const variable_id id : order_) {
      const word size = graph_.root.size(id);
      if (graph_.is_projected[id] || size > most_values || !charge(64 + 8 * size)) return false;
      for (integer value = graph_.root[id].min; values_[id].size() < size; ++value) {
        if (graph_.root.contains(id, value)) values_[id].push_back(value);
      }
    }
    phase_ = &stage_compiler::add_part;
    return !order_.empty() && graph_.root_ending == propagation::finished;
  }

  bool add_part() {
    if (parts_.size() == graph_.factors.size()) return lay_out();
    const factor& f = graph_.factors[parts_.size()];
    part& made = parts_.emplace_back();
    if (f.scope.empty()) return true;
    if (f.is_required() && f.choice == choice_kind::none)
      made.machine = f.needs->make_machine(graph_.root, f.scope);
    if (made.machine) return charge(made.machine->own_bytes);
    const std::size_t before = work();
    // Its tables take up to a byte for each unit of work.
    std::optional<decision_diagram> built =
        builder_.build(f, std::min(most_work_, before + limits_.memory_left()));
    if (!built) return false;
    made.diagram = std::move(*built);
    std::size_t bytes = sizeof made;
    for (const auto& each : made.diagram.levels) bytes += sizeof each + heap_bytes_of(each.arcs);
    return charge(bytes);
  }

  /// How many of these variables, from the first on, make up one stage.
  std::size_t length_of_stage(std::span<const variable_id> rest) const {
    const auto has_machine = [this](const factor* f) { return !!parts_[index_of(f)].machine; };
    std::size_t longest = 1;
    for (const factor* group : graph_.factors_of[rest[0]]) {
      if (group->choice == choice_kind::none) continue;
      const auto end = std::ranges::find_if(rest, [&](variable_id id) {
        const std::vector<factor*>& own = graph_.factors_of[id];
        return id == graph_.counted_by || !std::ranges::binary_search(own, group) ||
               std::ranges::any_of(own, has_machine);
      });
      longest = std::max(longest, static_cast<std::size_t>(end - rest.begin()));
    }
    return longest;
  }

  /// Divides the variables into stages, and gives each factor its field.
  bool lay_out() {
    std::vector<std::size_t> stage_of(values_.size());
    for (std::span<const variable_id> rest{order_}; !rest.empty();
         rest = rest.subspan(spans_.back().size())) {
      for (const variable_id id : spans_.emplace_back(rest.first(length_of_stage(rest))))
        stage_of[id] = spans_.size() - 1;
    }
    field_allocator fields;
    std::vector<field_allocator::bit_set> freed(spans_.size());  // after each stage
    for (const variable_id id : order_) {
      if (stage_of[id] > 0 && id == spans_[stage_of[id]][0])
        fields.release(freed[stage_of[id] - 1]);
      for (const bool has_machine : {true, false}) {
        for (const factor* f : graph_.factors_of[id]) {
          if (f->scope[0] == id && !!parts_[index_of(f)].machine == has_machine &&
              !place(*f, stage_of, fields, freed[stage_of[f->scope.back()]]))
            return false;
        }
      }
    }
    words = std::bit_ceil(fields.words);
    phase_ = &stage_compiler::add_stage;
    return true;
  }

  bool place(const factor& f, std::span<const std::size_t> stage_of, field_allocator& fields,
             field_allocator::bit_set& own_bits) {
    part& own = parts_[index_of(&f)];
    if (own.machine) {
      const auto first = fields.take_bytes(own.machine->state_bytes, own_bits);
      own.first_byte = first.value_or(0);
      return first.has_value();
    }
    const variable_id last = f.scope.back();
    own.rules_out = f.scope.size() == 2 && f.choice != choice_kind::exactly_one &&
                    stage_of[f.scope[0]] != stage_of[last] && values_[last].size() <= 16;
    if (own.rules_out) return place_values(last, own.diagram.levels[1], fields, own_bits);
    std::size_t widest = 1;  // between two stages
    for (std::size_t i = 1; i < f.scope.size(); ++i) {
      if (stage_of[f.scope[i]] != stage_of[f.scope[i - 1]])
        widest = std::max(widest, own.diagram.levels[i].nodes);
    }
    if (widest == 1) return true;
    const auto field = fields.take_bits(highest_bit(widest - 1) + 1, own_bits);
    own.field = field.value_or(bit_field{});
    return field.has_value();
  }

  /// Each value that the factor can rule out needs a bit, which all such factors share.
  bool place_values(variable_id id, const decision_diagram::level& last, field_allocator& fields,
                    field_allocator::bit_set& own_bits) {
    std::vector<bit_field>& bits = ruled_out_[id];
    bits.resize(last.values);
    for (std::size_t i = 0; i < last.arcs.size(); ++i) {
      bit_field& own = bits[i % last.values];
      if (last.arcs[i] != decision_diagram::dead || own.mask != 0) continue;
      own = fields.take_bits(1, own_bits).value_or(bit_field{});
      if (own.mask == 0) return false;
    }
    return true;
  }

  bool add_stage() {
    const std::span<const variable_id> variables = spans_[stages.size()];
    std::multimap<const factor*, variable_id> by_factor;  // each one's variables stay in order
    for (const variable_id id : variables) {
      for (const factor* f : graph_.factors_of[id]) by_factor.emplace(f, id);
    }
    const std::vector<std::pair<const factor*, variable_id>> members(by_factor.begin(),
                                                                     by_factor.end());
    const bool is_choice = variables.size() > 1;
    std::vector<const option*> all;
    for (std::size_t i = 0; i < (is_choice ? variables.size() + 1 : values_[variables[0]].size());
         ++i) {
      const variable_id raised = is_choice && i < variables.size() ? variables[i] : 0;
      option made{is_choice ? 0 : values_[variables[0]][i], {words, option::bit_changes{}}, {}, {}};
      const auto value_of = [&](variable_id id) { return !is_choice ? i : id == raised ? 1U : 0U; };
      if (add_changes(made, members, value_of))
        all.push_back(&options_.emplace_back(std::move(made)));
      throw_if_halted(graph_.root);
      if (work() > most_work_ || !charge(std::exchange(new_bytes_, 0) + 192 + 32 * words))
        return false;
    }
    for (const auto& [f, id] : members) ++parts_[index_of(f)].level;
    stages.push_back(split_by_pivot(all));
    return true;
  }

  /// `value_of` gives the place of each variable's value. Returns false if the option never fits.
  template <std::invocable<variable_id> ValueOf>
  bool add_changes(option& made, std::span<const std::pair<const factor*, variable_id>> members,
                   ValueOf value_of) {
    for (auto first = members.begin(); first != members.end();) {
      const auto end = std::find_if(first, members.end(),
                                    [&](const auto& each) { return each.first != first->first; });
      const part& own = parts_[index_of(first->first)];
      if (own.machine) {
        made.readings.push_back({own.machine.get(), own.first_byte, own.level});
      } else if (own.rules_out) {
        if (!add_ruling(made, own, first->first->scope[1], value_of(first->second))) return false;
      } else {
        next_.assign(own.field.mask + 1, decision_diagram::dead);
        for (std::size_t from = 0; from < own.diagram.levels[own.level].nodes; ++from) {
          auto at = static_cast<node>(from);
          const decision_diagram::level* level = &own.diagram.levels[own.level];
          for (auto each = first; each != end && at != decision_diagram::dead; ++each)
            at = level++->next(at, value_of(each->second));
          next_[from] = at;
        }
        builder_.work += 8 + next_.size() * static_cast<std::size_t>(end - first);
        if (std::ranges::min(next_) == decision_diagram::dead) return false;
        add_change(made, own.field);
      }
      first = end;
    }
    return true;
  }

  /// For either variable of a factor that rules out values of its `second`.
  bool add_ruling(option& made, const part& own, variable_id second, std::size_t value) {
    const node at = own.level == 0 ? own.diagram.levels[0].next(0, value) : node{0};
    if (at == decision_diagram::dead) return false;
    for (std::size_t i = 0; const bit_field& bit : ruled_out_[second]) {
      option::bit_changes& changes = made.words[bit.word_index];
      const word mask = bit.mask << bit.shift;
      const bool is_set =
          own.level == 0 && own.diagram.levels[1].next(at, i) == decision_diagram::dead;
      changes.tested |= own.level == 1 && i == value ? mask : 0;
      changes.cleared |= own.level == 1 || is_set ? mask : 0;
      changes.flipped |= is_set ? mask : 0;
      ++i;
    }
    return true;
  }

  void add_change(option& made, const bit_field& field) {
    if (field.mask > 1) {
      new_bytes_ += 128 + 2 * next_.size();
      made.lookups.push_back({field, next_});
    }
    if (field.mask != 1) return;
    option::bit_changes& own = made.words[field.word_index];
    const word bit = word{1} << field.shift;
    const bool needs_one = next_[0] == decision_diagram::dead;
    const bool is_tested = needs_one || next_[1] == decision_diagram::dead;
    own.tested |= is_tested ? bit : 0;
    own.expected |= needs_one ? bit : 0;
    own.cleared |= is_tested || next_[0] == next_[1] ? bit : 0;
    own.flipped |= next_[needs_one ? 1 : 0] == 1 ? bit : 0;
  }

  stage split_by_pivot(const std::vector<const option*>& all) const {
    std::vector<std::size_t> tests(64 * words);
    for (const option* each : all) {
      for (std::size_t i = 0; i < words; ++i) {
        for (word rest = each->words[i].tested; rest != 0; rest &= rest - 1)
          ++tests[64 * i + static_cast<std::size_t>(lowest_bit(rest))];
      }
    }
    const auto best = static_cast<std::size_t>(std::ranges::max_element(tests) - tests.begin());
    stage made{{best / 64, static_cast<int>(best % 64), 1}, {}};
    for (const option* each : all) {
      const option::bit_changes& own = each->words[best / 64];
      for (const word value : {0U, 1U}) {
        if ((own.tested >> best % 64 & 1) == 0 || (own.expected >> best % 64 & 1) == value)
          made.options[value].push_back(each);
      }
    }
    return made;
  }

  const factor_graph& graph_;
  const variable_list& order_;
  std::size_t most_work_;
  shared_limits& limits_;
  backtrack::detail::memory_claim memory_;
  bool (stage_compiler::*phase_)() = &stage_compiler::list_values;

  value_lists values_;
  diagram_builder builder_;
  std::vector<std::vector<bit_field>> ruled_out_{values_.size()};  ///< by variable, and by value
  std::vector<part> parts_;                                        ///< by factor
  std::vector<std::span<const variable_id>> spans_;                ///< by stage
  std::deque<option> options_;
  std::vector<node> next_;  ///< by node of one factor: where one option leads
  std::size_t new_bytes_ = 0;
};

}  // namespace backtrack::cp::detail
