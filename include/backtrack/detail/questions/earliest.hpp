// `first`: the earliest solution that any thread finds makes all later work unwanted.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <utility>

#include "backtrack/detail/questions/memo.hpp"
#include "backtrack/detail/questions/walking.hpp"
#include "backtrack/replay.hpp"

namespace backtrack::detail {

/// What the cache knows of a subtree without solutions.
struct dead_end {
  bool cut_off = false;  ///< by the depth limit

  void operator+=(const dead_end& part) { cut_off |= part.cut_off; }
  static std::size_t heap_bytes() { return 0; }
};

/// Takes the place of the cache and the memo for a problem with no key.
struct no_cache {
  static constexpr std::size_t bytes_per_depth = 0;

  template <std::destructible... Anything>
  explicit no_cache(Anything&...) {}
};

template <problem P>
struct dead_ends {
  using cache = no_cache;
  using memo = no_cache;
};

template <problem P>
  requires has_key<P>
struct dead_ends<P> {
  using cache = detail::cache<P, dead_end>;
  using memo = detail::memo<P, dead_end>;
};

template <problem P>
class earliest_worker;

template <problem P>
class earliest_question final : public question_on<P> {
 public:
  using state = state_t<P>;

  earliest_question(const P& p, const options& settings)
      : question_on<P>{p, settings, {.name = "first", .follows_order = true, .resumable = true}},
        known{p, this->shared(), settings.memory_limit} {}

  std::unique_ptr<worker> hire() override { return std::make_unique<earliest_worker<P>>(*this); }

  std::unique_ptr<scout> make_scout(bool as_walked) override {
    return has_key<P> && as_walked ? nullptr : question_on<P>::make_scout(as_walked);
  }

  /// An unordered search drops pieces that an ordered one would still need.
  void identify(fingerprint_hash& search) const override {
    search.add(this->keeps_order() ? 1 : 0);
  }

  void share_among(std::size_t /*threads*/) override {
    if constexpr (has_key<P>) known.share();
  }
  bool shed() override {
    if constexpr (has_key<P>) return known.shed();
    return false;
  }

  bool wants(const path& from) const override {
    return !found_.best || (this->keeps_order() && from < *found_.best);
  }
  bool hidden_by_depth() const override { return found_.left_out && wants(*found_.left_out); }

  void offer(path&& where, state&& solution) {
    if (!improves(where)) return;
    found_.best = std::move(where);
    found_.solutions = 1;
    solution_ = std::move(solution);
    this->shared().interrupt();
  }

  void leave_out(const std::optional<path>& where) {
    if (where && (!found_.left_out || *where < *found_.left_out)) found_.left_out = where;
  }

  findings save() const override { return found_; }
  std::optional<path> best_path() const override { return found_.best; }

  void absorb(const findings& other) override {
    if (other.best && improves(*other.best))
      offer(path{*other.best}, replay(this->subject(), *other.best));
    leave_out(other.left_out);
  }

  result<std::optional<state>> answer(const summary& ended) {
    auto made = make_result(std::move(solution_), ended, found_.solutions);
    if (found_.best) made.path = std::move(*found_.best);
    return made;
  }

  [[no_unique_address]] typename dead_ends<P>::cache known;

 private:
  /// The earlier of two wins even without `ordered`, so that all ranks keep the same one.
  bool improves(const path& where) const { return !found_.best || where < *found_.best; }

  findings found_;
  std::optional<state> solution_;
};

template <problem P>
class earliest_worker final : public worker_on<P> {
  using memo = typename dead_ends<P>::memo;

 public:
  explicit earliest_worker(earliest_question<P>& asked)
      : worker_on<P>{asked, memo::bytes_per_depth}, question_{asked}, memo_{asked.known} {}

  void clear() override {
    worker_on<P>::clear();
    left_out_.reset();
    if constexpr (has_key<P>) memo_.clear();
  }

  stride advance(ration given) override {
    stride done = this->walker_.walk(*this, given);
    if (solution_) done.why = pause::finished;
    return done;
  }

  void publish(const path& /*from*/) override {
    question_.leave_out(left_out_);
    if (solution_) question_.offer(std::move(where_), std::move(*solution_));
    solution_.reset();
  }

  [[gnu::noinline]] reply solution(const state_t<P>& state, const node& here) {
    solution_ = state;
    where_ = path_of(here);
    return reply::pause;
  }

  verdict enter(const state_t<P>& state, const node& here, ration /*spent*/) {
    if constexpr (has_key<P>) {
      const auto accept = [&](const dead_end& known) {
        if (known.cut_off) note_left_out(here);
        return true;
      };
      return {.descend = !memo_.recall(state, here.depth, accept)};
    }
    return {};
  }

  void leave()
    requires has_key<P>
  {
    memo_.leave();
  }

  bool left_out(const state_t<P>& /*state*/, const node& here) {
    if constexpr (has_key<P>) memo_.add({.cut_off = true});
    note_left_out(here);
    return false;
  }

 private:
  [[gnu::noinline]] void note_left_out(const node& here) {
    if (!left_out_) left_out_ = path_of(here);
  }

  earliest_question<P>& question_;
  [[no_unique_address]] memo memo_;
  std::optional<state_t<P>> solution_;
  path where_;
  std::optional<path> left_out_;  ///< the first in this piece
};

template <problem P, search_function Search = on_this_machine>
result<std::optional<state_t<P>>> find_first(const P& p, const options& settings, Search run = {}) {
  earliest_question<P> asked{p, settings};
  earliest_worker<P> lead{asked};
  return asked.answer(run(asked, lead));
}

}  // namespace backtrack::detail
