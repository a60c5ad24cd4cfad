// Counting by layers: one state and one total for each key of a depth, and from those the next.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <type_traits>
#include <vector>

#include "backtrack/big_count.hpp"
#include "backtrack/detail/layers/typed_part.hpp"
#include "backtrack/detail/parallel/question.hpp"

namespace backtrack::detail {

/// What layers have found in the whole tree.
struct layer_answer {
  std::vector<big_count> totals;  ///< by depth up to the last that isn't 0, or else just one
  std::uint64_t solutions = 0;
  bool leaves_out_nodes = false;  ///< beyond the depth limit
};

/// The half that doesn't depend on the problem's type.
class any_layered_count : public alternative_search {
 public:
  struct traits {
    bool is_by_depth;
    bool has_weights;
    bool may_use_heap;  ///< a state or a key
    std::size_t bytes_per_state;
    std::size_t bytes_per_child;
  };

  any_layered_count(question& asked, const traits& given) : question_{asked}, kind{given} {}

  BACKTRACK_COMPILED std::uint64_t nodes_when_due(const path& here) const final;
  BACKTRACK_COMPILED std::uint64_t run(const stop_monitor& monitor, std::uint64_t nodes) final;

  virtual std::unique_ptr<layer_part> make_part(const layer_plan& plan,
                                                std::size_t most_parts) const = 0;

 private:
  question& question_;

 public:
  const traits kind;
  std::optional<layer_answer> found;

 protected:
  ~any_layered_count() = default;
};

template <suits_layers P, std::destructible Weight>
class layered_count final : public any_layered_count {
  using part = typed_part<P, Weight>;

 public:
  layered_count(question& asked, const P& p, const Weight& weight, bool is_by_depth)
      : any_layered_count{asked,
                          {.is_by_depth = is_by_depth,
                           .has_weights = !std::same_as<Weight, no_weights>,
                           .may_use_heap = !std::is_trivially_destructible_v<state_t<P>>,
                           .bytes_per_state = part::bytes_per_state,
                           .bytes_per_child = part::bytes_per_child}},
        problem_{p},
        weight_{weight} {}

  std::unique_ptr<layer_part> make_part(const layer_plan& plan,
                                        std::size_t most_parts) const override {
    return make_derived<layer_part, part>(problem_, weight_, plan, most_parts);
  }

 private:
  const P& problem_;
  const Weight& weight_;
};

}  // namespace backtrack::detail

#ifndef BACKTRACK_USES_COMPILED
#include "backtrack/detail/layers/layered_count.ipp"
#endif
