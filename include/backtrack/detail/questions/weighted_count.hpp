// `weighted_count`: a node's total is the sum of its children's, each times the weight of its move.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <type_traits>
#include <utility>
#include <vector>
#include "backtrack/big_count.hpp"
#include "backtrack/detail/questions/memoizing_worker.hpp"
#include "backtrack/detail/questions/with_layers.hpp"
#include "backtrack/detail/tables/compact_count.hpp"

namespace backtrack::detail {

template <offered_function Weight, offered_problem P>
using move_weight_t = std::remove_cvref_t<std::invoke_result_t<const Weight&, const move_t<P>&>>;

/// What weights of this type are added up in.
template <std::destructible Number>
using weighted_t =
    std::conditional_t<machine_integer<Number> || std::same_as<Number, bool>, big_count, Number>;

template <class T>
concept semiring = std::copyable<T> && requires(const T& a) {
  T(0);
  { a + a } -> std::convertible_to<T>;
  { a* a } -> std::convertible_to<T>;
};

template <class T>
concept word_weight = std::integral<T> && sizeof(T) <= 8;

template <class Weight, class P>
concept move_weight_for = semiring<weighted_t<move_weight_t<Weight, P>>>;

/// Of the solutions at and below a node, with their weights from there on.
template <std::copyable T>
struct weighted_total {
  T total = T(0);
  std::uint64_t solutions = 0;  ///< as far as they fit

  std::size_t heap_bytes() const {
    if constexpr (std::same_as<T, big_count>) return heap_bytes_of_count(total);
    if constexpr (std::same_as<T, compact_count>) return total.heap_bytes();
    return 0;
  }
};

template <problem P, move_weight_for<P> Weight>
class weighted_count_question final : public question_for<P> {
  using weight_type = move_weight_t<Weight, P>;
  static constexpr bool is_compact = word_weight<weight_type>;
  using number = std::conditional_t<is_compact, compact_count, weighted_t<weight_type>>;
  using subtotal = weighted_total<number>;
  using table_type = table_if_keyed<P, subtotal>;

  /// A node that the walker has entered and not left.
  struct open_node {
    subtotal found;
    std::optional<move_t<P>> move{};  ///< the latest of its candidates
  };

 public:
  class worker_type final : public table_type::worker_base {
   public:
    explicit worker_type(weighted_count_question& asked)
        : table_type::worker_base{asked, asked.table_, 2 * sizeof(open_node)}, question_{asked} {}

    time_slice advance(budget given) override { return this->walker_.walk(*this, given); }

    bool prunes_rest(const state_t<P>& /*state*/, const move_t<P>& move, const node& /*here*/,
                     std::size_t /*index*/) {
      open_.back().move.emplace(move);
      return false;
    }

    solution_reply solution(const state_t<P>& /*state*/, const node& /*here*/) {
      this->count(1);
      if constexpr (extends_solutions<P>) {
        is_at_solution_ = true;
      } else {
        question_.add(one_);
      }
      return solution_reply::go_on;
    }

    entry_decision enter([[maybe_unused]] const state_t<P>& state,
                         [[maybe_unused]] const node& here, budget /*spent*/) {
      const bool is_solution = extends_solutions<P> && std::exchange(is_at_solution_, false);
      if constexpr (has_key<P>) {
        const auto take = [&](const subtotal& known) {
          question_.add(known);
          return this->count(known.solutions - (is_solution ? 1 : 0));
        };
        if (this->memoizer_.recall(state, here.depth, take)) return {.descend = false};
      }
      open_.emplace_back();
      if (is_solution) open_.back().found = one_;
      return {};
    }

    void leave() {
      subtotal done = question_.close();
      if constexpr (has_key<P>) {
        *this->memoizer_.innermost() = std::move(done);
        this->memoizer_.leave();
      }
    }

   private:
    weighted_count_question& question_;
    std::vector<open_node>& open_ = question_.open_;
    const subtotal one_{number(1), 1};
    bool is_at_solution_ = false;
  };

  /// The settings have one thread.
  weighted_count_question(const P& p, const Weight& weight, const options& chosen)
      : question_for<P>{p,
                        chosen,
                        {.name = "weighted_count",
                         .takes_shards = false,
                         .objection = chosen.solution_limit ? "takes no solution_limit" : nullptr}},
        weight_{weight} {}

  std::unique_ptr<worker> make_worker() override {
    return make_derived<worker, worker_type>(*this);
  }

  static constexpr bool is_by_depth = false;
  void settle(std::vector<big_count> totals, std::uint64_t found) {
    settled_ = std::move(totals.front());
    this->solutions = found;
  }

  result<weighted_t<weight_type>> finish(const search_summary& ended) {
    while (!open_.empty()) close();
    if constexpr (is_compact) {
      return this->make_result(settled_ ? std::move(*settled_) : whole_.total.value(), ended);
    } else {
      return this->make_result(std::move(whole_.total), ended);
    }
  }

 private:
  subtotal close() {
    subtotal done = std::move(open_.back().found);
    open_.pop_back();
    add(done);
    return done;
  }

  /// For a child of the deepest open node, or for the root.
  BACKTRACK_INLINE void add(const subtotal& child) {
    if (child.solutions == 0) return;
    if (open_.empty()) {
      whole_ = child;
      return;
    }
    auto& [parent, move] = open_.back();
    parent.solutions = saturating_add(parent.solutions, child.solutions);
    if constexpr (is_compact) {
      parent.total.add_multiple(child.total, weight_(std::as_const(*move)));
    } else {
      parent.total = parent.total + number(weight_(std::as_const(*move)) * child.total);
    }
  }

  const Weight& weight_;
  table_type table_{*this};
  std::vector<open_node> open_;
  subtotal whole_;
  std::optional<big_count> settled_;  ///< by layers
};

template <problem P, move_weight_for<P> Weight>
auto count_weighted(const P& p, const Weight& weight, const options& settings) {
  weighted_count_question<P, Weight> asked{p, weight, settings};
  if constexpr (word_weight<move_weight_t<Weight, P>>) {
    return answer_with_layers(asked, weight);
  } else {
    return answer(asked);
  }
}

}  // namespace backtrack::detail
