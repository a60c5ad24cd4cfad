// What a function or a constraint can give the solver, beyond its propagators for the plain tree.
#pragma once

#include <utility>
#include <vector>

#include "backtrack/detail/cp/kernel/linear_row.hpp"
#include "backtrack/detail/cp/kernel/propagator.hpp"

namespace backtrack::cp::detail {

/// The parts of a model that its neighbourhoods and its linear relaxation are made from. All of
/// them hold in every solution.
struct outline {
  /// The result is `numbers[index]`, wherever that index is in range.
  struct lookup {
    view index;
    view result;
    std::vector<integer> numbers;
  };

  struct distinct_list {
    views items;
    bool is_circuit = false;  ///< each item is the place of the next
    bool visits_all = false;
  };

  struct occurrence_count {
    views items;
    std::vector<integer> values;
    views counts;
  };

  /// Tasks that share something.
  struct resource {
    views starts;
    views durations;
    views demands;
  };

  std::vector<linear_row> equations;
  std::vector<std::pair<view, view>> ordered;         ///< the first is at most the second
  std::vector<std::pair<variable_id, fact>> aliases;  ///< a Boolean, and what it stands for
  std::vector<lookup> lookups;
  std::vector<distinct_list> distinct_lists;
  std::vector<occurrence_count> occurrence_counts;
  std::vector<resource> resources;
  std::vector<variable_id> orders;  ///< Booleans that choose between inequalities, as for two tasks
  std::vector<variable_id> sole_orders;  ///< those of them in a clause that has no third inequality
  std::vector<variable_id> defined;      ///< variables of the user's that are functions of others
};

class encoder {
 public:
  /// Nothing has been removed from it.
  virtual store& domains() = 0;
  virtual outline& notes() = 0;
  virtual void add_clause(const std::vector<fact>& clause) = 0;
  virtual void add_propagator(propagator_ptr made) = 0;
  /// For an item that should not be wide. The model may then be compiled again.
  virtual void needs_holes(const view& x) = 0;
  /// For an item that indexes a list.
  virtual void note_index(const view& x) = 0;

 protected:
  ~encoder() = default;
};

}  // namespace backtrack::cp::detail
