// The walks through a graph as a plain problem, and the asking of any form of it.
#pragma once

#include <algorithm>
#include <backtrack/backtrack.hpp>
#include <cstdint>
#include <utility>
#include <vector>

#include "form.hpp"

namespace differential {

inline place place_after(place from, int move, std::uint32_t target) {
  const std::uint32_t mixed = (from.walk + static_cast<std::uint32_t>(move)) * 0x9e3779b1U;
  return {target, mixed ^ mixed >> 15};
}

/// The other forms hide its members. A move is the index of an edge.
template <bool Extend>
struct walks {
  world& shared;

  static constexpr bool extend_solutions = Extend;
  static constexpr int direction = 0;

  static place root() { return {0, 1}; }
  auto candidates(place at) const { return ranges::views::iota(0, width(at)); }
  bool feasible(place at, int move) const {
    shared.note_call();
    return edge_of(at, move).feasible;
  }
  bool apply(place& at, int move) const {
    const edge& taken = edge_of(at, move);
    at = place_after(at, move, taken.target);
    return taken.survives;
  }
  bool is_solution(place at) const { return vertex_of(at).is_solution; }
  int cost(place at) const { return vertex_of(at).cost; }

  backtrack::detail::overrides* backtrack_overrides() const { return &shared.overrides; }

  static place place_of(place at) { return at; }
  static int to_cost(int cost) { return cost; }
  static int from_cost(int cost) { return cost; }

  const vertex& vertex_of(place at) const { return shared.shape.vertices[at.vertex]; }
  int width(place at) const { return static_cast<int>(vertex_of(at).edges.size()); }
  const edge& edge_of(place at, int move) const {
    return vertex_of(at).edges.at(static_cast<std::size_t>(move));
  }
};

template <backtrack::problem P>
inline constexpr bool has_bound = backtrack::detail::has_lower_bound<P>;

template <class P>
concept can_restart = requires(P p) { p.restart(0); };

template <class P>
concept weighs_and_pauses =
    (backtrack::detail::has_key<P> && !backtrack::detail::suits_lanes<P>) || can_restart<P>;

/// Lists the solutions, with the limits on each call. It counts the calls that they have ended.
template <backtrack::problem P>
answer ask_in_calls(const P& p, const backtrack::options& settings) {
  answer made;
  for (backtrack::resumable search{p};;) {
    const auto next =
        search.next({.node_limit = std::max<std::uint64_t>(settings.node_limit.value_or(7), 1),
                     .stop = settings.stop});
    made.stats.nodes += next.stats.nodes;
    made.total += next.complete() ? 0 : 1;
    if (next.value) made.states.push_back(p.place_of(*next.value));
    if (next.value) made.path = next.path;
    if (next.complete() && !next.value) return made;
  }
}

template <backtrack::problem P>
answer ask(const P& p, const query& what) {
  using state = backtrack::state_t<P>;
  using places = std::vector<place>;
  answer made;
  const auto take = [&](auto found) {
    made.why = found.why;
    made.stats = found.stats;
    made.path = std::move(found.path);
    return std::move(found.value);
  };
  const auto keep = [&](const state& s) {
    made.states.push_back(p.place_of(s));
    return made.states.size() != what.consumer_takes;
  };
  const auto weight = [&](const state& s) { return weight_of(p.place_of(s)); };
  const auto group = [&](const state& s) { return group_of(p.place_of(s)); };
  const auto add = [&](places& seen, const state& s) { seen.push_back(p.place_of(s)); };
  const auto merge = [](places& into, places&& more) {
    into.insert(into.end(), more.begin(), more.end());
  };
  backtrack::aim<P> target;
  if (what.better_than) target.better_than = p.to_cost(*what.better_than);
  if (what.watches_improvements)
    target.on_better = [&](const state& s) { add(made.improvements, s); };

  const backtrack::options& settings = what.settings;
  std::optional<state> one;
  const auto take_optimum = [&](backtrack::optimum<P> best) {
    if (best.bound) made.bound = p.from_cost(*best.bound);
    one = take(std::move(best));
  };
  const auto with_strategy = [&]<class Strategy>([[maybe_unused]] const Strategy& how) {
    if constexpr (P::direction != 0 && (has_bound<P> || std::same_as<Strategy, backtrack::beam>)) {
      if constexpr (P::direction < 0) take_optimum(backtrack::minimize(p, how, settings, target));
      if constexpr (P::direction > 0) take_optimum(backtrack::maximize(p, how, settings, target));
    }
  };
  switch (what.asked) {
    case question::count: made.total = take(backtrack::count(p, settings)); break;
    case question::sum: made.total = take(backtrack::sum(p, weight, settings)); break;
    case question::reduce:
      made.states = take(backtrack::reduce(p, places{}, add, merge, settings));
      break;
    case question::for_each: made.total = take(backtrack::for_each(p, keep, settings)); break;
    case question::first: one = take(backtrack::first(p, settings)); break;
    case question::minimize: take_optimum(backtrack::minimize(p, settings, target)); break;
    case question::maximize: take_optimum(backtrack::maximize(p, settings, target)); break;
    case question::shortest: one = take(backtrack::shortest(p, settings)); break;
    case question::weighted_count:
      if constexpr (weighs_and_pauses<P>)
        made.total =
            take(backtrack::weighted_count(p, [](const auto& /*move*/) { return 3; }, settings));
      break;
    case question::resumable:
      if constexpr (weighs_and_pauses<P>) made = ask_in_calls(p, settings);
      break;
    case question::beam: with_strategy(backtrack::beam{what.width, what.widen, what.gap}); break;
    case question::best_first: with_strategy(backtrack::best_first{what.gap}); break;
    case question::restarts:
      if constexpr (can_restart<P>) with_strategy(backtrack::restarts{.gap = what.gap});
      break;
    case question::count_by:
      made.table = take(backtrack::count_by(p, group, weight, settings));
      break;
    case question::count_by_depth:
      for (int depth = 0; const auto& count : take(backtrack::count_by_depth(p, settings)))
        made.table[depth++] = count;
      break;
    case question::sample:
      for (const state& s : take(backtrack::sample(p, what.draws, 7, settings))) keep(s);
  }
  if (one) keep(*one);
  return made;
}

template <backtrack::problem P>
answer ask_walks(world& shared, const query& what) {
  return ask(P{{shared}}, what);
}

template <backtrack::problem P>
form form_of(const char* name, answer (*ask_it)(world&, const query&) = ask_walks<P>) {
  namespace detail = backtrack::detail;
  return {name,         P::extend_solutions, detail::has_key<P>, detail::suits_lanes<P>,
          P::direction, has_bound<P>,        can_restart<P>,     weighs_and_pauses<P>,
          ask_it};
}

}  // namespace differential
