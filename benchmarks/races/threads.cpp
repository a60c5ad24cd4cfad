// Two threads against one.
#include <backtrack/first.hpp>
#include <backtrack/for_each.hpp>

#include "models/general.hpp"
#include "queens/masks.hpp"
#include "races/race.hpp"

namespace {

using namespace races;

template <std::invocable<backtrack::options> Search>
void on_threads(const std::string& name, const std::string& answer, Search search) {
  race(name, answer,
       {{"backtrack", [=] { return search({.threads = 1}); }},
        {"two threads", [=] { return search({.threads = 2}); }}});
}

[[maybe_unused]] const bool threads_registered = [] {
  using backtrack::options;
  on_threads("count", "2279184", [](const options& settings) {
    return backtrack::count(queens::masks{15}, settings).value;
  });
  on_threads("lopsided", "100000000", [](const options& settings) {
    return backtrack::count(models::lopsided{100'000'000}, settings).value;
  });
  on_threads("for_each", "2279184", [](const options& settings) {
    return backtrack::for_each(queens::masks{15}, [](const auto&) {}, settings).value;
  });
  on_threads("first", "", [](const options& settings) {
    big_count digits;
    for (const std::size_t index : backtrack::first(queens::masks{30}, settings).path)
      digits = digits * 32 + index;
    return digits;
  });
  return true;
}();

}  // namespace
