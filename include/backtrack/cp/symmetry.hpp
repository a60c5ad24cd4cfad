// Symmetries of a model, as permutations of the pairs of a variable and a value.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "backtrack/cp/arithmetic.hpp"
#include "backtrack/cp/conditions.hpp"
#include "backtrack/cp/model.hpp"
#include "backtrack/detail/cp/symmetry/permutation_group.hpp"
#include "backtrack/detail/support/stable_rng.hpp"

namespace backtrack::cp {

/// If that item of a list has that value, then in the image this item has this value.
using symmetry = std::function<std::pair<std::size_t, std::int64_t>(std::size_t, std::int64_t)>;

namespace detail {

/// Numbers each value that an item was declared with.
class item_values {
 public:
  /// The items must be all the variables but the helpers.
  item_values(const model& m, const list& items) {
    const specification& written = hooks::written(m);
    std::vector<bool> is_listed(written.variables.size());
    for (const formula_ptr& x : items.formulas()) {
      for (const integer value : declared_values(written, *x, "count_distinct"))
        pairs_.emplace_back(items_.size(), value);
      items_.emplace_back(x);
      is_listed[x->index] = true;
    }
    if (std::ranges::count(is_listed, true) != std::ssize(items_) ||
        std::ranges::count(written.variables, false, &formula::has_helper) != std::ssize(items_))
      refuse("the list of count_distinct must have each variable but the helpers, once");
  }

  std::size_t size() const { return pairs_.size(); }

  permutation permutation_of(const symmetry& image_of) const {
    permutation made;
    std::vector<bool> is_image(size());
    for (const auto& [item, value] : pairs_) {
      const pair image = image_of(item, value);
      const std::size_t number = number_of(image);
      if (number == size() || pairs_[number] != image || is_image[number])
        refuse("a symmetry must permute the declared values of the items, but one turns " +
               text_of({item, value}) + " into " + text_of(image) +
               ", which is not among those, or is the image of another too");
      is_image[number] = true;
      made.push_back(static_cast<char32_t>(number));
    }
    return made;
  }

  void hint_at_random(model& m, backtrack::detail::stable_rng& random) const {
    for (std::size_t item = 0; item < items_.size(); ++item) {
      const std::size_t first = number_of({item, -largest});
      const auto chosen = first + random.below(number_of({item + 1, -largest}) - first);
      hooks::hint(m, *items_[item].formula(), pairs_[static_cast<std::size_t>(chosen)].second);
    }
  }

  /// Leaves the model only the image of a solution.
  void require_image(model& m, const assignment& solution, const permutation& images) const {
    for (std::size_t item = 0; item < items_.size(); ++item)
      m.require(holds(images[number_of({item, solution[items_[item]]})]));
  }

  /// Leaves the model only the solutions that are their own image.
  void require_fixed(model& m, const permutation& images) const {
    std::vector<std::optional<condition>> made(size());  // so that each is compiled once
    const auto shared = [&](std::size_t i) {
      return made[i] ? *made[i] : made[i].emplace(holds(i));
    };
    for (std::size_t item = 0; item < items_.size(); ++item) {
      const std::size_t first = number_of({item, -largest});
      const std::size_t end = number_of({item + 1, -largest});
      if (require_equation(m, images, first, end)) continue;
      for (std::size_t i = first; i < end; ++i) {
        if (images[i] == i) continue;
        m.require(pairs_[images[i]].first == item ? !holds(i)
                                                  : implies(shared(i), shared(images[i])));
      }
    }
  }

 private:
  using pair = std::pair<std::size_t, integer>;

  static std::string text_of(const pair& x) {
    return "(" + std::to_string(x.first) + ", " + std::to_string(x.second) + ")";
  }

  std::size_t number_of(const pair& x) const {
    return static_cast<std::size_t>(std::ranges::lower_bound(pairs_, x) - pairs_.begin());
  }

  condition holds(std::size_t i) const { return items_[pairs_[i].first] == pairs_[i].second; }

  /// For an item whose values all go to one other item, shifted or mirrored. Returns whether it is
  /// so.
  bool require_equation(model& m, const permutation& images, std::size_t first,
                        std::size_t end) const {
    const auto [item, value] = pairs_[first];
    const auto [other, image] = pairs_[images[first]];
    for (const integer sign : {1, -1}) {
      bool fits = other != item;
      for (std::size_t i = first; i < end; ++i)
        fits = fits && pairs_[images[i]] == pair{other, image + sign * (pairs_[i].second - value)};
      if (!fits) continue;
      m.require(items_[other] - image == sign * (items_[item] - value));
      return true;
    }
    return false;
  }

  std::vector<expression> items_;
  std::vector<pair> pairs_;  ///< sorted
};

}  // namespace detail
}  // namespace backtrack::cp
