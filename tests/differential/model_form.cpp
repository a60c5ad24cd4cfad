// Random constraint models. The graph of one is its plain tree, which must hold just the solutions
// that trying every assignment finds.
#include <algorithm>
#include <backtrack/constraints.hpp>
#include <map>
#include <memory>
#include <ranges>
#include <set>

#include "checks.hpp"
#include "support/components.hpp"
#include "support/learning_audit.hpp"
#include "support/random_formulas.hpp"
#include "support/scratch_folder.hpp"
#include "support/side_searches.hpp"
#include "walks.hpp"

namespace differential {
namespace {

namespace cp = backtrack::cp;
using testing::numbers;

class model_tree final : public graph {
 public:
  explicit model_tree(chooser& choose) {
    draw(choose);
    const cp::assignment root = model.root();
    grow(root, walks<false>::root());
    vertices[0].below = {static_cast<int>(model.lower_bound(root)),
                         static_cast<int>(model.upper_bound(root))};
    numbers values;
    require(enumerate(values) == places_.size(), "a model has no other solutions");
    check_learning(choose);
    if (choose.one_in(4)) check_short_count(choose.one_in(5) ? 2 : 1);
    // A function of the user's makes each run take a long fingerprint.
    const bool calls_user = cp::detail::hooks::written(model).calls_user();
    if (choose.one_in(calls_user ? 512 : 32)) check_checkpoints(choose);
    if (choose.one_in(2)) check_helpers_and_components();
    if (choose.one_in(4)) check_values(choose);
  }

  place place_of(const cp::assignment& solution) const { return places_.at(values_of(solution)); }

  cp::model model;

 private:
  void draw(chooser& choose) {
    for (std::uint64_t left = 2 + choose.below(3); left > 0; --left) {
      const int least = static_cast<int>(choose.below(4)) - 2;
      ranges_.push_back({least, least + static_cast<int>(choose.below(5))});
      variables_.push_back(model.variable(least, ranges_.back().highest));
    }
    std::mt19937 random{static_cast<unsigned>(choose.below(1U << 31))};
    testing::random_formulas formulas{random, variables_};
    for (std::uint64_t left = choose.below(4); left > 0; --left)
      model.require(conditions_.emplace_back(formulas.condition(formulas.between(0, 2))).written);
    if (choose.one_in(3))
      model.branch_on({variables_.back(), variables_[0]},
                      static_cast<cp::next_variable>(choose.below(4)),
                      static_cast<cp::first_value>(choose.below(4)));
    model.objective(abs(variables_[0] * variables_[1] - variables_.back()) + variables_[1] + 2);
  }

  /// The forms are derived types, which get the walker. So the model itself is asked here.
  void check_learning(chooser& choose) const {
    testing::coverage seen;
    require(testing::audit(model, seen).count_solutions(choose.below(100)) == places_.size(),
            "learning finds all solutions");
    std::set<int> costs;
    for (const auto& [values, at] : places_) costs.insert(vertices[at.vertex].cost);
    const backtrack::options settings{.threads = 1 + static_cast<int>(choose.below(3)),
                                      .ordered = choose.one_in(2)};
    const auto any = backtrack::first(model, backtrack::restarts{choose.below(3)}, settings);
    require(any.complete() && (any.value ? places_.contains(values_of(*any.value)) : costs.empty()),
            "learning finds a solution");
    const auto best = backtrack::maximize(model, settings);
    require(best.complete() &&
                (best.value ? cp::model::cost(*best.value) == *costs.rbegin() : costs.empty()),
            "learning finds the optimum");
    require(!best.value || values_of(backtrack::replay(model, best.path)) == values_of(*best.value),
            "its path leads there");
    if (choose.one_in(16)) {
      for (const testing::side_result& each :
           testing::search_beside(model, -1, choose.below(9), 200))
        require(
            each.bound.value_or(*costs.rbegin()) >= *costs.rbegin() &&
                places_.contains(values_of(each.solutions.back())) &&
                (!each.has_finished || cp::model::cost(each.solutions.back()) == *costs.rbegin()),
            "so does each search beside it");
    }
    if (choose.one_in(4)) {
      const testing::eager_model eager{model};
      const auto shared = backtrack::maximize(
          eager.m, {.threads = 2 + static_cast<int>(choose.below(5)), .ordered = settings.ordered});
      require(shared.complete() && shared.bound == best.bound, "and threads that share at once");
      require(!settings.ordered || shared.path == backtrack::maximize(eager.m).path,
              "whose answer is that of one");
    }
    require(cp::conflict(model).value.empty() != costs.empty(),
            "only a model without a solution has a conflict");
  }

  /// Each solution comes for each value of a new variable up to 2, but for 1. There lies a subtree
  /// that only learning gets through.
  cp::model stalling(int least) const {
    cp::model longer = model;
    const cp::variable part = longer.variable(least, 2);
    longer.require(part == 1 || cp::sum(longer.variables(30, 0, 1)) == 0);
    const auto pigeons = longer.helpers(3, 0, 1);
    longer.require(part != 1 || cp::all_different(pigeons));
    longer.branch_on({part});
    return longer;
  }

  /// The runs grow longer, and take any threads.
  void check_checkpoints(chooser& choose) const {
    const testing::scratch_folder folder;
    const cp::model longer = stalling(1);
    const bool is_ordered = choose.one_in(2);
    const auto finish = [&](const char* name, auto ask) {
      for (std::uint64_t nodes = 1 + choose.below(3000);; nodes *= 4) {
        auto found = ask(backtrack::options{.threads = 1 + static_cast<int>(choose.below(3)),
                                            .node_limit = nodes,
                                            .ordered = is_ordered,
                                            .checkpoint = folder.saving(name)});
        require(nodes < 1'000'000'000, "learning gets a checkpointed search through");
        if (found.complete()) return found;
      }
    };
    const auto is_like = [&](const std::optional<cp::assignment>& got,
                             const std::optional<cp::assignment>& plain) {
      return got && plain ? places_.contains(values_of(*got)) &&
                                (!is_ordered || values_of(*got) == values_of(*plain))
                          : !got && !plain;
    };
    const backtrack::options scalar{.engine = backtrack::engine::scalar};
    const auto best = finish("best", [&](const auto& o) { return backtrack::maximize(longer, o); });
    const auto plain = backtrack::maximize(model, scalar);
    require(best.bound == plain.bound && is_like(best.value, plain.value),
            "its optimum is the walker's");
    require(
        is_like(finish("first", [&](const auto& o) { return backtrack::first(longer, o); }).value,
                backtrack::first(model, scalar).value),
        "so is its first solution");
    require(finish("count", [&](const auto& o) { return backtrack::count(longer, o); }).value ==
                places_.size(),
            "and its count");
  }

  void check_short_count(int threads) const {
    const cp::model longer = stalling(0);
    const auto counted = backtrack::count(longer, {.node_limit = 1'000'000, .solution_limit = 16});
    require(counted.why != backtrack::outcome::node_limit &&
                counted.value == std::min<std::size_t>(2 * places_.size(), 16),
            "a short count learns, and is right");
    const auto listed = backtrack::for_each(longer, [](const cp::assignment& /*any*/) {},
                                            {.threads = threads, .node_limit = 10'000'000});
    require(listed.complete() && listed.value == 2 * places_.size(),
            "advice gets a listing through");
  }

  /// The helpers have several values where the first two variables differ, and otherwise none.
  void check_helpers_and_components() const {
    cp::model helped = model;
    const auto h = helped.helpers(2, -3, 5);
    helped.require(h[0] <= h[1] && h[0] + h[1] == variables_[0] + variables_[1] + 1 &&
                   implies(variables_[0] == variables_[1], h[0] == h[1]));
    const auto expected = std::ranges::count_if(
        places_, [](const auto& each) { return each.first[0] != each.first[1]; });
    require(backtrack::count(helped, {.engine = backtrack::engine::scalar}).value == expected,
            "helpers tell no solutions apart");
    const testing::counted_alone drawn{helped, {.samples = 2}};
    require(drawn.search->solutions() == expected, "counting by components is right");
    for (const auto& each : drawn.search->samples)
      require(places_.contains({each->values.begin(), each->values.end() - 2}),
              "it draws solutions");
    const testing::counted_alone weighed{helped, {.needs_marginals = true}};
    backtrack::big_count total;
    for (const auto& [value, count] : weighed.search->marginals[0]) total += count;
    require(total == expected, "its marginals add up");
  }

  /// The last variable's values, and how many solutions have each.
  void check_values(chooser& choose) const {
    const cp::variable& x = variables_.back();
    std::map<std::int64_t, backtrack::big_count> expected;
    for (const auto& [values, at] : places_) ++expected[values.back()];
    const backtrack::options settings{.threads = 1 + static_cast<int>(choose.below(3))};
    require(backtrack::count_by(model, x, settings).value == expected, "its table is right");
    const auto possible = cp::possible_values(stalling(0), {x}, settings);
    require(
        possible.complete() && std::ranges::equal(possible.value[0], expected | std::views::keys),
        "so are the possible values");
    const testing::counted_alone layered{model, {.uses_layers = true}};
    require(layered.search->solutions() == places_.size(), "and its count by layers");
  }

  numbers values_of(const cp::assignment& solution) const {
    numbers values;
    for (const cp::variable& x : variables_) values.push_back(solution[x]);
    return values;
  }

  void grow(const cp::assignment& here, place at) {
    vertices.emplace_back();
    if (model.is_solution(here)) {
      const numbers x = values_of(here);
      require(places_.emplace(x, at).second, "a model has each solution once");
      vertices[at.vertex].is_solution = true;
      vertices[at.vertex].cost = static_cast<int>(std::abs(x[0] * x[1] - x.back()) + x[1] + 2);
    }
    for (int index = 0; const auto& move : model.candidates(here)) {
      cp::assignment child = here;
      const bool survives = model.apply(child, move);
      const auto target = static_cast<std::uint32_t>(survives ? vertices.size() : 0);
      vertices[at.vertex].edges.push_back({target, true, survives});
      const place below = place_after(at, index++, target);
      if (survives) grow(child, below);
    }
  }

  /// Returns how many solutions start with `values`.
  std::size_t enumerate(numbers& values) const {
    if (values.size() == ranges_.size()) {
      const bool solves = std::ranges::all_of(
          conditions_, [&](const testing::known_condition& each) { return each.holds(values); });
      require(!solves || places_.contains(values), "a model has all its solutions");
      return solves ? 1 : 0;
    }
    const interval range = ranges_[values.size()];
    std::size_t found = 0;
    for (values.push_back(range.lowest); values.back() <= range.highest; ++values.back())
      found += enumerate(values);
    values.pop_back();
    return found;
  }

  std::vector<cp::variable> variables_;
  std::vector<interval> ranges_;
  std::vector<testing::known_condition> conditions_;
  std::map<numbers, place> places_;
};

struct constraints : cp::model {
  explicit constraints(world& run) : cp::model{tree_of(run).model}, shared{run} {}

  world& shared;

  static constexpr bool extend_solutions = false;
  static constexpr int direction = -1;

  bool feasible(const cp::assignment& /*a*/, const backtrack::move_t<cp::model>& /*move*/) const {
    shared.note_call();
    return true;
  }

  backtrack::detail::overrides* backtrack_overrides() const { return &shared.overrides; }

  place place_of(const cp::assignment& a) const { return tree_of(shared).place_of(a); }
  static std::int64_t to_cost(int cost) { return cost; }
  static int from_cost(std::int64_t cost) { return static_cast<int>(cost); }

  static const model_tree& tree_of(const world& run) {
    return static_cast<const model_tree&>(run.shape);
  }
};

}  // namespace

form model_form() {
  form made = form_of<constraints>(
      "constraints", [](world& run, const query& what) { return ask(constraints{run}, what); });
  made.draw_model = [](chooser& choose) -> std::unique_ptr<graph> {
    return std::make_unique<model_tree>(choose);
  };
  return made;
}

}  // namespace differential
