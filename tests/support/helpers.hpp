// What most of the library's tests need.
#pragma once

#include <array>
#include <backtrack/backtrack.hpp>
#include <boost/mp11/list.hpp>
#include <boost/test/unit_test.hpp>
#include <concepts>
#include <cstdlib>
#include <functional>
#include <string>
#include <vector>

#include "recursion.hpp"
#include "scratch_folder.hpp"
#include "trees.hpp"

namespace testing {

using backtrack::big_count;
using backtrack::engine;
using backtrack::options;
using backtrack::outcome;
using backtrack::detail::overridden;
using seconds = std::chrono::duration<double>;

inline constexpr std::array thread_counts{1, 2, 8};

using tree_forms = boost::mp11::mp_list<plain_tree<false>, plain_tree<true>, undone_tree>;

/// The solutions as `for_each` gives them.
template <backtrack::problem P>
backtrack::result<std::vector<backtrack::state_t<P>>> list(const P& p,
                                                           const options& settings = {}) {
  std::vector<backtrack::state_t<P>> found;
  const auto ended = backtrack::for_each(p, [&](const auto& s) { found.push_back(s); }, settings);
  BOOST_TEST(ended.value == found.size());
  return {std::move(found), ended.why, ended.stats};
}

enum class call { root, candidates, feasible, apply, undo, is_solution, key, cost, bound };

/// A full tree that tells a function of every call, and lets it reject candidates.
struct watched_tree {
  full_tree tree;
  std::function<void(call)> watch;
  bool rejects_all = false;

  using state = full_tree::state;

  state root() const { return see(call::root, full_tree::root()); }
  auto candidates(const state& s) const { return see(call::candidates, tree.candidates(s)); }
  bool feasible(const state& /*s*/, int /*move*/) const {
    return see(call::feasible, !rejects_all);
  }
  void apply(state& s, int move) const { tree.apply(s, see(call::apply, move)); }
  void undo(state& s, int /*move*/) const {
    s = see(call::undo, state{s.depth - 1, s.number / static_cast<std::uint64_t>(tree.width)});
  }
  bool is_solution(const state& s) const { return see(call::is_solution, tree.is_solution(s)); }
  std::uint64_t cost(const state& s) const { return see(call::cost, s.number); }
  std::uint64_t upper_bound(const state& /*s*/) const {
    return see(call::bound, ~std::uint64_t{0});
  }

  template <std::copyable T>
  T see(call which, T value) const {
    watch(which);
    return value;
  }
};

inline unsigned models_to_try(unsigned usual) {
  const char* const factor = std::getenv("BACKTRACK_LONGER");
  return usual * (factor != nullptr ? static_cast<unsigned>(std::stoul(factor)) : 1);
}

}  // namespace testing
