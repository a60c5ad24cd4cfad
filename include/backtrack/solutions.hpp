// The solutions as a lazy range.
#pragma once

#include <cstddef>
#include <iterator>
#include <memory>
#include <range/v3/range/concepts.hpp>
#include <ranges>
#include <utility>
#include "backtrack/detail/questions/lazy_search.hpp"

#include "backtrack/detail/problem/diagnosis.hpp"

namespace backtrack {

/// What `solutions` returns: an input view of `const state&`. Copies share one search.
template <problem P>
class solution_view : public std::ranges::view_base {
 public:
  /// `++` only marks; `*` and `==` search. A reference is valid until the search goes on.
  class iterator {
   public:
    using value_type = state_t<P>;
    using difference_type = std::ptrdiff_t;
    using iterator_concept = std::input_iterator_tag;

    iterator() = default;
    explicit iterator(std::shared_ptr<detail::lazy_search<P>> search)
        : search_{std::move(search)} {}

    const value_type& operator*() const { return *search_->current(); }
    const value_type* operator->() const { return search_->current(); }
    iterator& operator++() {
      search_->skip();
      return *this;
    }
    void operator++(int) { ++*this; }
    bool operator==(std::default_sentinel_t /*end*/) const {
      return !search_ || search_->current() == nullptr;
    }

   private:
    std::shared_ptr<detail::lazy_search<P>> search_;
  };

  /// An empty view.
  solution_view() = default;
  explicit solution_view(P p) : search_{std::make_shared<detail::lazy_search<P>>(std::move(p))} {}

  iterator begin() const { return iterator{search_}; }
  std::default_sentinel_t end() const { return {}; }

 private:
  std::shared_ptr<detail::lazy_search<P>> search_;
};

/// The solutions in search order, found as they are asked for. The view owns its copy of `p`.
template <detail::offered_problem P>
auto solutions(P p) {
  return detail::if_sound(
      p, [&]<problem Sound>(const Sound& /*sound*/) { return solution_view<Sound>{std::move(p)}; });
}

}  // namespace backtrack

template <backtrack::problem P>
inline constexpr bool ranges::enable_view<backtrack::solution_view<P>> = true;
