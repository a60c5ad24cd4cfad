// A search for a caller that has only a moment at a time.
#pragma once

#include <concepts>
#include <memory>
#include <utility>
#include "backtrack/detail/problem/diagnosis.hpp"
#include "backtrack/detail/questions/resumable_search.hpp"

namespace backtrack {

/// It owns its copy of the problem, and can be moved.
template <detail::offered_problem P>
class resumable {
  static auto start(P p) {
    return detail::if_sound(p, [&]<problem Sound>(const Sound& /*sound*/) {
      return std::make_unique<detail::resumable_search<Sound>>(std::move(p));
    });
  }

 public:
  explicit resumable(P p) : search_{start(std::move(p))} {}

  /// A `result<std::optional<state>>`. It is complete with the next solution in search order, or
  /// with none at the end; otherwise the next call goes on from there. It takes `time_limit`,
  /// `node_limit` and `stop`, for this call alone. Once a function of the problem has thrown, each
  /// call throws that again.
  auto next([[maybe_unused]] const options& settings = {}) {
    if constexpr (std::same_as<decltype(search_), detail::no_answer>) {
      return search_;
    } else {
      return search_->next(settings);
    }
  }

 private:
  decltype(start(std::declval<P>())) search_;
};

}  // namespace backtrack
