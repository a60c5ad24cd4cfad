// The races that are run for each compiler and level of optimisation.
#include "by_hand/by_hand.hpp"
#include "models/masks.hpp"
#include "queens/masks.hpp"
#include "races/race.hpp"

namespace {

[[maybe_unused]] const bool registered = [] {
  using namespace races;
  race("queens 15", "2279184",
       {{"recursion", [] { return by_hand::queens(15); }}, counting(queens::masks{15})});
  race("Langford pairs 12", "216288",
       {{"recursion", [] { return by_hand::langford(12); }}, counting(models::langford{12})});
  race("transversals 13", "",
       {{"recursion", [] { return by_hand::transversals(13); }},
        counting(models::transversals{13})});
  return true;
}();

}  // namespace
