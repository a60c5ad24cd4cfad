// Other questions than `count`, on models that suit the lanes.
#include <backtrack/count_by.hpp>
#include <backtrack/first.hpp>
#include <backtrack/optimize.hpp>

#include "by_hand/by_hand.hpp"
#include "models/masks.hpp"
#include "queens/masks.hpp"
#include "races/race.hpp"

namespace {

using namespace races;

/// Those that take from a microsecond to a few milliseconds.
contender early_answers(std::string name, backtrack::engine used) {
  return {std::move(name), [used] {
            big_count indices;
            for (int n = 8; n <= 19; ++n)
              indices += backtrack::first(queens::masks{n}, {.engine = used}).path.at(5);
            return indices;
          }};
}

[[maybe_unused]] const bool questions_registered = [] {
  static const models::toroidal_queens torus{16};
  race("toroidal queens 16", "0",
       {{"recursion", [] { return by_hand::has_solution(torus) ? 1 : 0; }},
        {"backtrack", [] { return backtrack::first(torus).value ? 1 : 0; }}});
  race("early answers", "",
       {early_answers("scalar", backtrack::engine::scalar),
        early_answers("backtrack", backtrack::engine::automatic)});

  static const models::priced_queens priced{15};
  race("cheapest queens 15", "",
       {{"recursion", [] { return by_hand::least_price(priced); }},
        {"backtrack", [] { return backtrack::minimize(priced).value.value().price; }}});

  // The answer is the total price of all solutions.
  const auto by_recursion = [] {
    big_count total;
    for (int price = 0; const std::uint64_t count : by_hand::count_by_price(priced))
      total += big_count{count} * price++;
    return total;
  };
  const auto by_library = [] {
    const auto price_of = [](const models::priced_queens::state& s) { return s.price; };
    big_count total;
    for (const auto& [price, count] : backtrack::count_by(priced, price_of).value)
      total += count * price;
    return total;
  };
  race("queens 15 by price", "", {{"recursion", by_recursion}, {"backtrack", by_library}});
  return true;
}();

}  // namespace
