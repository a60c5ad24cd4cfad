// Exact cover for few items. It has the very tree of exact_cover.hpp, and walks it faster.
//
// An option is a mask of its items, so one `&` tells whether two options clash. A state has the
// list of the options that are still possible, and a move copies those that survive it. That
// touches more options than dancing links do, but in order, and without a branch to mispredict.
#pragma once

#include <algorithm>
#include <backtrack/integers.hpp>
#include <cstddef>
#include <map>
#include <numeric>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "instance.hpp"
#include "item_counts.hpp"

namespace exact_cover {

class masked_covers {
 public:
  /// The options of a node are a stretch of the stack, and its candidates come after them.
  struct level {
    mask uncovered;
    std::size_t options, candidates, end;
  };

  struct state {
    std::vector<mask> stack;
    std::vector<level> levels;
    std::vector<index> chosen;  ///< the numbers of the options
  };

  /// Nothing if the instance is too large. A secondary item needs a bit for each of its colours.
  static std::optional<masked_covers> of(const instance& given) {
    if (given.items > most_bits || given.options.size() > most_options) return std::nullopt;
    masked_covers made{given};
    std::map<std::pair<index, index>, mask> bit_of;  // by item and colour
    std::vector<mask> bits_of_item(given.items);
    const auto add_bit = [&](use each) {
      if (bit_of.contains({each.item, each.colour})) return true;
      if (bit_of.size() == most_bits) return false;
      const mask bit = mask{1} << bit_of.size();
      bits_of_item[each.item] |= bit_of[{each.item, each.colour}] = bit;
      return true;
    };
    for (index item = 0; item < given.primary_items; ++item) {
      add_bit({item, 0});
      made.primary_ |= bits_of_item[item];
    }
    for (const option& each : given.options) {
      if (!std::ranges::all_of(each.uses, add_bit)) return std::nullopt;
    }

    for (const option& each : given.options) {
      mask& uses = made.options_.emplace_back(mask{made.options_.size()} << most_bits);
      mask& forbidden = made.forbids_.emplace_back();
      for (const auto [item, colour] : each.uses) {
        const mask bit = bit_of[{item, colour}];
        uses |= bit;
        forbidden |= colour == 0 ? bits_of_item[item] : bits_of_item[item] & ~bit;
      }
    }
    return made;
  }

  state root() const {
    state s{options_, {{0, 0, options_.size(), options_.size()}}, {}};
    add_level(s, primary_, 0);
    return s;
  }

  /// A move is a place in the stack.
  static auto candidates(const state& s) {
    return backtrack::integers(static_cast<index>(s.levels.back().candidates),
                               static_cast<index>(s.levels.back().end));
  }

  static bool feasible(const state& /*s*/, index /*place*/) { return true; }

  void apply(state& s, index place) const {
    const index number = option_at(s, place);
    s.chosen.push_back(number);
    add_level(s, s.levels.back().uncovered & ~s.stack[place], forbids_[number]);
  }

  static void undo(state& s, index /*place*/) {
    s.levels.pop_back();
    s.chosen.pop_back();
  }

  static bool is_solution(const state& s) { return s.levels.back().uncovered == 0; }

  std::string move_label(const state& s, index place) const {
    return given_.options[option_at(s, place)].text;
  }

  static std::vector<index> chosen_options(const state& s) { return s.chosen; }

 private:
  // The bits of a mask above those of its items hold the number of its option.
  static constexpr std::size_t most_bits = 113;
  static constexpr std::size_t most_options = 1 << (128 - most_bits);

  explicit masked_covers(const instance& given) : given_{given} {}

  static index option_at(const state& s, index place) {
    return static_cast<index>(s.stack[place] >> most_bits);
  }

  /// Copies the options that have one of `bits`, or else those that have none. Returns their end.
  static mask* copy_if(const mask* from, const mask* end, mask* to, mask bits, bool has_one) {
    for (; from != end; ++from) {
      const mask uses = *from;
      *to = uses;
      to += ((uses & bits) != 0) == has_one ? 1 : 0;
    }
    return to;
  }

  /// Keeps the options that use nothing `forbidden`, and branches on the item with the fewest.
  static void add_level(state& s, mask uncovered, mask forbidden) {
    const level above = s.levels.back();
    const std::size_t room = above.end + 2 * (above.candidates - above.options) + 4;
    if (s.stack.size() < room) s.stack.resize(room);
    mask* const stack = s.stack.data();
    mask* const first = stack + above.end;
    mask* const last =
        copy_if(stack + above.options, stack + above.candidates, first, forbidden, false);

    mask* end = last;
    if ((uncovered & ~std::reduce(first, last, mask{0}, std::bit_or{})) == 0) {
      item_counts counts;
      std::fill_n(last, 3, 0);  // to make up the last four
      for (const mask* m = first; m < last; m += 4) counts.add(m[0], m[1], m[2], m[3]);
      const mask tightest = counts.least_among(uncovered);
      end = copy_if(first, last, last, tightest & -tightest, true);
    }
    s.levels.push_back({uncovered, above.end, static_cast<std::size_t>(last - stack),
                        static_cast<std::size_t>(end - stack)});
  }

  const instance& given_;
  mask primary_ = 0;
  std::vector<mask> options_;
  std::vector<mask> forbids_;  ///< by option: what no other may use beside it
};

}  // namespace exact_cover
