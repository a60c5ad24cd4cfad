// The races that are run for each compiler and level of optimisation.
#include "by_hand/by_hand.hpp"
#include "models/masks.hpp"
#include "queens/masks.hpp"
#include "races/race.hpp"

namespace {

[[maybe_unused]] const bool mask_arithmetic_registered = [] {
  using namespace races;
  against([](const auto&) { return by_hand::queens(15); }, "queens 15", "2279184",
          queens::masks{15});
  against([](const auto&) { return by_hand::langford(12); }, "Langford pairs 12", "216288",
          models::langford{12});
  against([](const auto&) { return by_hand::transversals(13); }, "transversals 13", "",
          models::transversals{13});
  return true;
}();

}  // namespace
