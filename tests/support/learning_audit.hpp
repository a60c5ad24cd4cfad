// Runs a solver, and checks all that it believes: each explanation against its constraint, and each
// clause against the solutions that are known. It throws std::logic_error.
#pragma once

#include <algorithm>
#include <backtrack/constraints.hpp>
#include <backtrack/detail/cp/solver/solver.hpp>
#include <boost/core/demangle.hpp>
#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <random>
#include <span>
#include <stdexcept>
#include <string>
#include <typeindex>
#include <utility>
#include <vector>

#include "support/nogood_checker.hpp"

namespace testing {

/// What the checks have seen, over many models.
struct coverage {
  struct tally {
    int explained = 0;  ///< by the propagator's own `explain`
    int fallbacks = 0;
  };

  /// Of the propagators whose type has this in its name.
  tally of(const std::string& name) const {
    tally total;
    for (const auto& [type, own] : by_propagator) {
      if (boost::core::demangle(type.name()).find(name) != std::string::npos)
        total = {total.explained + own.explained, total.fallbacks + own.fallbacks};
    }
    return total;
  }

  std::map<std::type_index, tally> by_propagator;  ///< those that were proved valid
  std::map<inside::nogood::source, int> by_source;
  int undecided = 0;
  int clauses = 0;
  int subproblems = 0;
};

inline bool is_under_way(inside::solver::event last) {
  using enum inside::solver::event;
  return last == decided || last == learned || last == at_root;
}

/// Steps to the end of the query.
inline inside::solver::event finish_query(inside::solver& solver) {
  for (;;) {
    if (const inside::solver::event last = solver.step(); !is_under_way(last)) return last;
  }
}

class audit final : inside::learning_probe {
  using fact = inside::fact;
  /// By variable of the solver. A half-reified Boolean may be `open`.
  using values = std::vector<std::int64_t>;
  static constexpr std::int64_t open = INT64_MIN;
  using event = inside::solver::event;

 public:
  audit(const backtrack::cp::model& m, coverage& seen, const backtrack::options& settings = {})
      : limits_{settings}, model_{compiled(m)}, checker_{*model_->compiled}, seen_{seen} {}

  /// Goes through all solutions, with restarts all the time. A second pass knows them all.
  std::size_t count_solutions(std::uint64_t seed) {
    conflicts_between_restarts = 1 + seed % 7;
    known_ = list_solutions(seed);
    const std::size_t count = known_.size();
    expect(list_solutions(seed + 1).size() == count && known_.empty(), "two passes differ");
    return count;
  }

  /// Searches for about that much effort, and must never rule out this solution, which has a value
  /// for each of the model's variables. Most queries assume some random facts, which soon leads to
  /// conflicts, and some are in a subproblem. With a sign, the objective times that may be no more
  /// than in the solution.
  void keep(std::span<const std::int64_t> solution, std::uint64_t seed, std::uint64_t effort,
            int sign = 0) {
    if (!solution.empty()) known_ = {completed(solution)};
    conflicts_between_restarts = seed % 2 == 0 ? 0 : 20;
    std::vector<fact> cutoff;
    if (const inside::view& objective = model_->compiled->objective; sign != 0) {
      const inside::view cost = sign < 0 ? -objective : objective;
      cutoff = {cost.at_most(cost.of(known_[0][cost.id]))};
    }
    inside::solver solver{model_, cutoff, seed, limits_, this};
    std::mt19937_64 random{seed};
    const auto is_spent = [&, end = checker_.effort + effort] {
      return solver.effort() + checker_.effort >= end;
    };
    for (solver.ask({}, effort / 16); !is_spent(); checker_.effort += 1000) {
      event last = event::decided;
      while (is_under_way(last) && !is_spent()) last = solver.step();
      for (const values& at : known_)
        expect(last != event::unsatisfiable || !all_hold(solver.core(), at), "a false proof");
      if (last == event::unsatisfiable && solver.core().empty()) return;
      if (random() % 4 == 0) visit_subproblem(solver, random, effort / 64);
      solver.ask(random_facts(solver.root(), random), effort / 64);
    }
  }

  const std::shared_ptr<const inside::clause_model>& model() const { return model_; }

 private:
  static void expect(bool is_right, const std::string& otherwise) {
    if (!is_right) throw std::logic_error{otherwise};
  }

  inside::variable_id own_variables() const {
    return static_cast<inside::variable_id>(model_->compiled->written.variables.size());
  }

  /// It rules out the known solution or not, but nothing of it may be left afterwards.
  void visit_subproblem(inside::solver& solver, std::mt19937_64& random, std::uint64_t effort) {
    solver.ask({});
    solver.restart();
    for (event last{}; (last = solver.step()) != event::at_root;) {
      if (last == event::unsatisfiable) return;
    }
    std::vector<fact> facts = random_facts(solver.root(), random);
    facts.resize(facts.size() / 4);
    const std::vector<values> all = known_;
    std::erase_if(known_, [&](const values& at) { return !all_hold(facts, at); });
    solver.enter_subproblem();
    for (const fact& each : facts) solver.require(each);
    solver.ask(random_facts(solver.root(), random), effort);
    expect(finish_query(solver) != event::unsatisfiable || known_.empty() ||
               !all_hold(solver.core(), known_[0]),
           "a false proof in a subproblem");
    solver.leave_subproblem();
    known_ = all;
    ++seen_.subproblems;
  }

  /// With its clues.
  static std::shared_ptr<const inside::clause_model> compiled(backtrack::cp::model m) {
    inside::shared_limits none;
    m.branch_on({});
    return inside::hooks::cache(m).clauses_of(inside::hooks::written(m), none, none);
  }

  values values_in(const inside::store& solved) const {
    values all;
    for (inside::variable_id id = 0; id < solved.variables(); ++id) {
      expect(solved[id].is_fixed() || (id > own_variables() && solved[id].bits == 3),
             "a solution leaves a variable open");
      all.push_back(solved[id].is_fixed() ? solved[id].min : open);
    }
    return all;
  }

  /// With the values of the auxiliary variables.
  values completed(std::span<const std::int64_t> solution) {
    std::vector<fact> given;
    for (inside::variable_id id = 1; id <= solution.size(); ++id)
      given.push_back({inside::relation::equal, id, solution[id - 1]});
    inside::solver solver{model_, given, 0, limits_};
    expect(finish_query(solver) == event::satisfiable, "the known solution is refused");
    return values_in(solver.domains());
  }

  std::vector<values> list_solutions(std::uint64_t seed) {
    inside::solver solver{model_, {}, seed, limits_, this};
    std::vector<values> found;
    while (finish_query(solver) == event::satisfiable) {
      const values& all = found.emplace_back(values_in(solver.domains()));
      std::erase_if(known_, [&](const values& at) {
        return std::equal(at.begin(), at.begin() + own_variables() + 1, all.begin());
      });
      std::vector<fact> differences;
      for (inside::variable_id id = 1; id <= own_variables(); ++id)
        differences.push_back({inside::relation::not_equal, id, all[id]});
      solver.require(differences);
    }
    return found;
  }

  /// About open variables. Most of them hold in the known solution.
  std::vector<fact> random_facts(const inside::root_domains& root, std::mt19937_64& random) const {
    const std::size_t variables = model_->compiled->written.variables.size();
    const std::uint64_t one_wrong_in = std::uint64_t{2} << random() % 5;
    std::vector<fact> facts;
    for (std::uint64_t left = random() % (variables + 1); left > 0; --left) {
      const inside::domain& d = root[static_cast<inside::variable_id>(1 + random() % variables)];
      if (d.is_fixed()) continue;
      const std::uint64_t step = random() % static_cast<std::uint64_t>(d.max - d.min);
      const bool is_bound = model_->compiled->start.is_wide(d.id) || random() % 2 == 0;
      const fact said{is_bound ? inside::relation::at_most : inside::relation::equal, d.id,
                      d.min + static_cast<std::int64_t>(step)};
      const bool is_right = known_.empty() ? random() % 2 == 0 : said.allows(known_[0][d.id]);
      facts.push_back(is_right == (random() % one_wrong_in != 0) ? said : !said);
    }
    return facts;
  }

  static bool all_hold(std::span<const fact> facts, const values& at) {
    return std::ranges::all_of(
        facts, [&](const fact& each) { return at[each.id] != open && each.allows(at[each.id]); });
  }

  void on_nogood(const inside::nogood& claimed) override {
    const auto check = [&](bool is_right, const char* otherwise) {
      if (is_right) return;
      std::string text =
          otherwise + (" by " +
                       boost::core::demangle(claimed.by != nullptr ? typeid(*claimed.by).name()
                                                                   : typeid(claimed).name()) +
                       ':');
      for (const std::span<const fact> some : {claimed.facts, claimed.supposed}) {
        for (const fact& each : some)
          text.append(" ").append(inside::decision{each}.text()).append(";");
      }
      expect(false, text);
    };
    for (const fact& each : claimed.facts)
      check(each.holds(claimed.then), "a reason that came too late");
    for (const values& at : known_)
      check(!all_hold(claimed.facts, at) || !all_hold(claimed.supposed, at),
            "a solution is ruled out");
    ++seen_.by_source[claimed.from];
    if (claimed.from == inside::nogood::source::cycle) return;
    const nogood_checker::verdict found = checker_.check(claimed);
    check(found != nogood_checker::verdict::invalid, "a false explanation");
    seen_.undecided += found == nogood_checker::verdict::undecided ? 1 : 0;
    if (found != nogood_checker::verdict::valid || claimed.by == nullptr) return;
    coverage::tally& own = seen_.by_propagator[typeid(*claimed.by)];
    ++(claimed.from == inside::nogood::source::explain ? own.explained : own.fallbacks);
  }

  void on_clause(std::span<const fact> learned) override {
    ++seen_.clauses;
    for (const values& at : known_) {
      expect(std::ranges::any_of(
                 learned,
                 [&](const fact& each) { return at[each.id] == open || each.allows(at[each.id]); }),
             "a learned clause rules out a solution");
    }
  }

  backtrack::detail::shared_limits limits_;
  std::shared_ptr<const inside::clause_model> model_;
  nogood_checker checker_;
  coverage& seen_;
  std::vector<values> known_;  ///< solutions that have not been ruled out on purpose
};

}  // namespace testing
