// What every question and every worker on a problem of known type have in common.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <utility>

#include "backtrack/detail/engines/scout.hpp"
#include "backtrack/detail/engines/walker.hpp"
#include "backtrack/detail/runner/question.hpp"
#include "backtrack/detail/runner/search.hpp"
#include "backtrack/result.hpp"

namespace backtrack::detail {

template <problem P>
class question_on : public question {
 public:
  question_on(const P& p, const options& settings, const traits& kind)
      : question{settings, kind, overrides_of(p)}, problem_{p} {}

  const P& subject() const { return problem_; }

  std::unique_ptr<scout> make_scout(bool /*as_walked*/) override {
    return std::make_unique<problem_scout<P>>(problem_, shared());
  }

 private:
  const P& problem_;
};

/// A worker that is its own walker's visitor.
template <problem P>
class worker_on : public worker, public visitor_defaults<P> {
 public:
  explicit worker_on(question_on<P>& asked, std::size_t extra_bytes_per_depth = 0)
      : problem_{asked.subject()},
        shared_{asked.shared()},
        walker_{problem_, shared_, extra_bytes_per_depth} {}

  void begin(const piece& work) override { walker_.begin(work); }
  void clear() override { walker_.clear(); }
  void locate(position& here) const final { walker_.locate(here); }
  void narrow(std::size_t depth, std::size_t end) final { walker_.narrow(depth, end); }

 protected:
  const P& problem_;
  controls& shared_;
  walker<P> walker_;
};

template <std::move_constructible T>
result<T> make_result(T value, const summary& ended, std::uint64_t solutions) {
  return {std::move(value), ended.why, {ended.nodes, solutions, ended.elapsed}};
}

}  // namespace backtrack::detail
