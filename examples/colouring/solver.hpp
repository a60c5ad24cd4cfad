// Puts the searches together. A graph needs as many colours as its hardest component, so each
// component is searched only until it does with what the others need anyway.
//
// Restarts look for good colourings, and then branch and bound proves the best. Only that last step
// uses threads, and its answer doesn't depend on them.
#pragma once

#include <algorithm>
#include <backtrack/optimize.hpp>
#include <backtrack/restarts.hpp>
#include <cstdint>
#include <functional>
#include <utility>
#include <vector>

#include "clique.hpp"
#include "components.hpp"
#include "few_colours.hpp"
#include "orders.hpp"

namespace colouring {

class solver {
 public:
  /// Finds a clique and a first colouring for each component, which takes no backtracking.
  explicit solver(const graph& whole) : components_{components_of(whole)}, size_{whole.size()} {
    for (const component& each : components_) {
      const std::vector<vertex> order = smallest_last(each.g);
      const colourings all{each.g,
                           std::ranges::max({large_clique(each.g, order, nodes_for_clique(whole)),
                                             greedy_clique(each.g, order),
                                             greedy_clique(each.g, most_neighbours_first(each.g))},
                                            {}, [](const auto& clique) { return clique.size(); })};
      parts_.push_back({each, all, backtrack::first(all).value->painted});
      needed_ = std::max(needed_, static_cast<int>(all.clique.size()));
    }
  }

  /// `settings` gives the options for a search that starts now. `on_better` sees each gain.
  backtrack::outcome solve(std::function<backtrack::options()> settings,
                           std::function<void()> on_better) {
    settings_ = std::move(settings);
    on_better_ = std::move(on_better);
    on_better_();
    for (const auto step : {&solver::improve, &solver::prove}) {
      for (part& each : parts_) (this->*step)(each);
    }
    return colours() == needed_ ? backtrack::outcome::complete : why_;
  }

  /// Of the best colouring so far.
  int colours() const {
    int most = 0;
    for (const part& each : parts_) most = std::max(most, each.best.colours());
    return most;
  }

  /// No colouring has fewer.
  int needed() const { return needed_; }

  std::vector<int> colour_by_vertex() const {
    std::vector<int> colour(size_);
    for (const part& each : parts_) {
      for (vertex v = 0; v < each.of.g.size(); ++v)
        colour[each.of.in_whole[v]] = each.best.colour_of(v);
    }
    return colour;
  }

  const backtrack::statistics& stats() const { return stats_; }

 private:
  struct part {
    const component& of;
    colourings all;
    partial_colouring best;
  };

  /// For one search by restarts. A node takes time for each vertex.
  static std::uint64_t nodes_for_restarts(const graph& g) {
    return std::min<std::uint64_t>(g.size() * g.size(), 200'000'000 / g.size());
  }

  bool is_open(const part& p) const {
    return p.best.colours() > needed_ && why_ == backtrack::outcome::complete;
  }

  /// The fewest colours come first: they leave so little choice that they are often the easiest.
  void improve(part& p) {
    while (is_open(p) && try_with(p, needed_)) {
    }
    while (is_open(p) && p.best.colours() - 1 > needed_ && try_with(p, p.best.colours() - 1)) {
    }
  }

  /// Returns whether it has found out if that many colours will do.
  bool try_with(part& p, int colours) {
    backtrack::options settings = next_settings();
    const std::uint64_t nodes = nodes_for_restarts(p.of.g);
    const bool has_own_limit = !settings.node_limit || nodes < *settings.node_limit;
    if (has_own_limit) settings.node_limit = nodes;
    settings.threads = 1;
    const auto found =
        backtrack::first(few_colours{p.all, colours}, backtrack::restarts{}, settings);
    count(found.stats);
    if (found.value) {
      keep(p, found.value->painted);
    } else if (found.complete()) {
      needed_ = colours + 1;
    } else if (found.why != backtrack::outcome::node_limit || !has_own_limit) {
      why_ = found.why;
    }
    return found.complete();
  }

  void prove(part& p) {
    if (!is_open(p)) return;
    p.all.enough = needed_;
    const auto found =
        backtrack::minimize(p.all, next_settings(),
                            {.better_than = p.best.colours(),
                             .on_better = [&](const colourings::state& s) { keep(p, s.painted); }});
    count(found.stats);
    if (found.value) keep(p, found.value->painted);  // of equally good ones, this is the first
    if (found.complete()) needed_ = std::max(needed_, p.best.colours());
    why_ = found.why;
  }

  void keep(part& p, const partial_colouring& better) {
    const int before = colours();
    p.best = better;
    if (colours() < before) on_better_();
  }

  /// All the searches share one node limit, and one progress line.
  backtrack::options next_settings() const {
    backtrack::options settings = settings_();
    if (settings.node_limit) *settings.node_limit -= stats_.nodes;
    if (settings.on_progress) {
      settings.on_progress = [this, show = settings.on_progress](const backtrack::progress& now) {
        show({.nodes = stats_.nodes + now.nodes,
              .solutions = stats_.solutions + now.solutions,
              .elapsed = stats_.elapsed + now.elapsed,
              .best = colours(),
              .bound = needed_});
      };
    }
    return settings;
  }

  void count(const backtrack::statistics& spent) {
    stats_.nodes += spent.nodes;
    stats_.solutions += spent.solutions;
    stats_.elapsed += spent.elapsed;
  }

  std::vector<component> components_;
  std::size_t size_;
  std::vector<part> parts_;
  int needed_ = 0;
  std::function<backtrack::options()> settings_;
  std::function<void()> on_better_;
  backtrack::outcome why_ = backtrack::outcome::complete;  ///< or what has cut the work short
  backtrack::statistics stats_;
};

}  // namespace colouring
