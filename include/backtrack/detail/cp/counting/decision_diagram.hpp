// A factor as a reduced decision diagram. Its residual tells which values of the first variables
// lead to one node, and its propagators judge the last variable.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

#include "backtrack/detail/cp/counting/counting_plan.hpp"

namespace backtrack::cp::detail {

/// It has a level for each variable of the scope. The nodes of each are numbered from 0, and there
/// is one before the first level and one after the last.
struct decision_diagram {
  using node = std::uint16_t;
  static constexpr node dead = UINT16_MAX;

  struct level {
    std::size_t nodes = 0;
    std::size_t values = 0;
    std::vector<node> arcs;  ///< by node, and then by the place of the value

    node next(node from, std::size_t value) const { return arcs[from * values + value]; }
  };

  std::vector<level> levels;
};

/// Node 1 says that a variable is raised.
inline decision_diagram diagram_of_choice(std::size_t variables, choice_kind kind) {
  constexpr auto dead = decision_diagram::dead;
  decision_diagram made{{variables, {2, 2, {0, 1, 1, dead}}}};
  made.levels.front() = {1, 2, {0, 1}};
  made.levels.back().arcs = {0, 0, 0, dead};
  if (kind == choice_kind::exactly_one) made.levels.back().arcs[0] = dead;
  return made;
}

/// By variable: its values at the root.
using value_lists = std::vector<std::vector<integer>>;

class diagram_builder {
  using node = decision_diagram::node;
  static constexpr node dead = decision_diagram::dead;

 public:
  diagram_builder(const factor_graph& graph, const counting_plan& plan, const value_lists& values)
      : root_{graph.root}, plan_{plan}, values_{values}, store_{graph.root} {
    store_.watch(graph.net.watchers(false));
  }

  /// Nothing if it would take more than `most_work`, and then the builder is of no further use. The
  /// factor's residual must not be in use. It may throw `search_halted`.
  std::optional<decision_diagram> build(const factor& f, std::size_t most_work) {
    const variable_list& scope = f.scope;
    if (f.choice != choice_kind::none) return diagram_of_choice(scope.size(), f.choice);
    made_.levels.assign(scope.size(), {});
    for (std::size_t i = 0; i < scope.size(); ++i)
      made_.levels[i].values = values_[scope[i]].size();
    keyed_levels_ = scope.size() - (f.checks_forward(root_, scope.back()) ? 1 : 0);
    by_key_ = {};
    by_arcs_ = {};
    for (stack_.resize(1); !stack_.empty(); throw_if_halted(store_)) {
      const std::size_t level = stack_.size() - 1;
      if (work > most_work || made_.levels[level].nodes == dead) return std::nullopt;
      if (level + 1 == scope.size()) judge_last_variable(f);
      stack_.back().arcs.size() == made_.levels[level].values ? finish_node() : take_next_value(f);
    }
    return std::move(made_);
  }

  std::size_t work = 0;  ///< in looks at a domain

 private:
  /// A node whose arcs are being found.
  struct frame {
    std::string key;  ///< empty if it has none
    store::mark start{};
    std::u16string arcs;
  };

  store::mark fix(variable_id id, integer value) {
    const store::mark start = store_.begin_move();
    store_.keep_between(id, value, value);
    return start;
  }

  bool propagate(const factor& f) {
    work += 16 + 2 * f.needs->items().size();
    return std::ranges::all_of(f.own, [this](const propagator* x) { return x->propagate(store_); });
  }

  void judge_last_variable(const factor& f) {
    const variable_id id = f.scope.back();
    const store::mark start = store_.begin_move();
    const bool is_alive = propagate(f);
    for (const integer value : values_[id]) {
      bool holds = is_alive && store_.contains(id, value);
      if (holds) {
        const store::mark with_value = fix(id, value);
        holds = propagate(f);
        store_.undo(with_value);
      }
      stack_.back().arcs.push_back(holds ? 0 : dead);
    }
    work += values_[id].size();
    store_.undo(start);
  }

  void take_next_value(const factor& f) {
    const std::size_t level = stack_.size();
    const variable_id id = f.scope[level - 1];
    const integer value = values_[id][stack_.back().arcs.size()];
    frame next{{}, fix(id, value), {}};
    const std::optional<node> known =
        level < keyed_levels_ ? look_up(f, level, value, next.key) : std::nullopt;
    work += 64 + next.key.size();
    if (!known) return stack_.push_back(std::move(next));
    store_.undo(next.start);
    stack_.back().arcs.push_back(*known);
  }

  std::optional<node> look_up(const factor& f, std::size_t level, integer value, std::string& key) {
    f.needs->decide(level - 1, value);
    const auto& depths = plan_.tree.depths;
    frontier here{root_, store_, depths, depths[f.scope[level]], key, level};
    here.add(static_cast<integer>(level));
    if (!f.write(here)) return dead;
    const auto known = by_key_.find(key);
    return known == by_key_.end() ? std::nullopt : std::optional{known->second};
  }

  /// Nodes with the same arcs are one.
  void finish_node() {
    frame done = std::move(stack_.back());
    stack_.pop_back();
    decision_diagram::level& own = made_.levels[stack_.size()];
    node made = dead;
    if (stack_.empty() || std::ranges::min(done.arcs) != dead) {
      std::u16string name = done.arcs;
      name += {static_cast<char16_t>(stack_.size()), static_cast<char16_t>(stack_.size() >> 16)};
      made = by_arcs_.try_emplace(std::move(name), static_cast<node>(own.nodes)).first->second;
    }
    if (made == own.nodes) {
      ++own.nodes;
      own.arcs.insert(own.arcs.end(), done.arcs.begin(), done.arcs.end());
    }
    work += 128;
    if (stack_.empty()) return;
    if (!done.key.empty()) by_key_.emplace(std::move(done.key), made);
    store_.undo(done.start);
    stack_.back().arcs.push_back(made);
  }

  const store& root_;
  const counting_plan& plan_;
  const value_lists& values_;
  store store_;

  // Of one factor.
  decision_diagram made_;
  std::size_t keyed_levels_ = 0;  ///< the plan has arranged its residual for those
  std::vector<frame> stack_;
  std::unordered_map<std::string, node> by_key_;
  std::unordered_map<std::u16string, node> by_arcs_;
};

}  // namespace backtrack::cp::detail
