// How a program lists, counts and samples.
#pragma once

#include <cstdint>
#include <optional>
#include "backtrack/detail/cli/looking.hpp"

namespace backtrack::detail {

/// The members that `count` and `first` look for.
inline member_set cached_by(const request& wanted) {
  return wanted.settings.engine == engine::simd ? member_set{member::undo}
                                                : member_set{member::undo, member::key};
}

template <problem P>
void print_count(program& run, const P& p) {
  run.expect_members<P>(cached_by(run.wanted));
  const auto search = [&](options chosen) {
    if (run.wanted.sample)
      chosen.engine = engine::scalar;  // an estimate, and samples have no lanes
    return count_solutions(p, chosen);
  };
  if (!examine_if_asked(run, p, once, search)) run.print_count(search(run.settings()));
}

template <problem P, offered_function Weight>
void print_sum(program& run, const P& p, const Weight& weight) {
  if (run.wanted.is_limited())
    throw cli::usage_error{"--limit can't go with a model that counts by weight"};
  run.expect_members<P>({member::undo});
  const auto search = [&](const options& chosen) { return backtrack::sum(p, weight, chosen); };
  if (!examine_if_asked(run, p, weight, search)) run.print_count(search(run.settings()));
}

template <problem P, std::invocable<options> Search, offered_function Write>
void print_table(program& run, const P& p, member_set sought, Search search, Write write) {
  if (run.wanted.asked(cli::question::count) != cli::question::count || run.wanted.is_limited())
    throw cli::usage_error{
        "this program prints a table, and takes no --first, --limit or --sample"};
  run.expect_members<P>(sought);
  if (examine_if_asked(run, p, once, search)) return;
  const auto counted = search(run.settings());
  run.conclude(counted.why, counted.stats, "the table is not complete");
  write(run.screen.out(), counted.value);
  run.screen.answered();
}

/// Returns how many solutions it has printed, unless it has counted or only looked.
template <problem P, printer_for<P> Print>
std::optional<std::uint64_t> print_solutions(program& run, const P& p, const Print& print,
                                             const cli::style& how) {
  using enum cli::question;
  const request& wanted = run.wanted;
  const cli::question asked = wanted.asked(how.usual);
  if (draw_if_asked(run, p, print,
                    asked == list    ? traced::whole_tree
                    : asked == first ? traced::first
                                     : traced::count))
    return std::nullopt;
  if (asked == count || wanted.only_looks()) return print_count(run, p), std::nullopt;

  run.expect_members<P>(asked == list ? member_set{member::undo} : cached_by(wanted));
  std::uint64_t printed = 0;
  const auto write = [&](const state_t<P>& solution) {
    print(run.screen.out(), solution);
    run.screen.answered();
    ++printed;
  };
  if (asked == first) {
    options chosen = run.settings();
    if (library_problem<P> && wanted.first && chosen.engine == engine::automatic)
      chosen.engine = engine::scalar;  // for the search order
    const auto found = find_first(p, chosen);
    run.conclude(found.why, found.stats, "the first solution is not known yet");
    if (found.value) write(*found.value);
    if (found.value) run.print_path(found.path);
  } else if (wanted.sample) {
    const auto drawn = draw_sample(p, *wanted.sample, wanted.seed.value_or(0), run.settings());
    run.conclude(drawn.why, drawn.stats, "there is no sample");
    for (const state_t<P>& solution : drawn.value) write(solution);
  } else {
    if (!wanted.settings.checkpoint.file.empty())
      throw cli::usage_error{"--checkpoint needs --count or --first"};
    const auto listed = list_solutions(p, write, run.settings());
    run.conclude(listed.why, listed.stats, "the list is not complete");
  }
  const bool wants_some = wanted.sample != 0U && wanted.settings.solution_limit != 0U;
  if (printed == 0 && wants_some && !how.none.empty()) run.screen.out() << how.none << '\n';
  return printed;
}

/// The same, but where any one solution will do it uses restarts.
template <problem P, printer_for<P> Print>
std::optional<std::uint64_t> print_by_restarts(program& run, const P& p, restarts tries,
                                               const Print& print, const cli::style& how) {
  const request& wanted = run.wanted;
  if (wanted.asked(how.usual) != cli::question::first || wanted.first ||
      wanted.needs_fixed_tree() || wanted.estimate || wanted.verify)
    return print_solutions(run, p, print, how);
  if (draw_if_asked(run, p, print, traced::first, "restarts")) return std::nullopt;
  run.expect_members<P>(restart_members<objective_sense::none>);
  const auto found =
      backtrack::first(p, restarts{wanted.seed.value_or(tries.seed)}, run.settings());
  run.conclude(found.why, found.stats, "no solution is known yet");
  if (found.value) print(run.screen.out(), *found.value);
  if (!found.value && !how.none.empty()) run.screen.out() << how.none << '\n';
  run.screen.answered();
  return found.value ? 1 : 0;
}

}  // namespace backtrack::detail
