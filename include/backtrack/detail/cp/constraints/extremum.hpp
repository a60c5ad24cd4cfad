// min(items) and max(items).
#pragma once

#include <algorithm>
#include <memory>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "backtrack/detail/cp/formulas/operation.hpp"

namespace backtrack::cp::detail {

class maximum_propagator final : public propagator {
 public:
  maximum_propagator(const store& s, views items, view result)
      : items_{std::move(items)}, result_{result} {
    subscribe(s, items_, event::bounds);
    subscribe(s, result, event::bounds);
  }

  bool propagate(store& s) const override {
    if (items_.size() == 2 && is_pair_settled(s)) return true;
    const integer least = result_.min(s);
    const integer most = result_.max(s);
    integer low = -largest;
    integer high = -largest;
    const view* reaching = nullptr;  // an item that can be as large as the result
    int how_many_reach = 0;
    for (const view& item : items_) {
      if (item.max(s) > most && !item.keep_between(s, -largest, most)) return false;
      const integer own = item.max(s);
      low = std::max(low, item.min(s));
      high = std::max(high, own);
      reaching = own >= least ? &item : reaching;
      how_many_reach += own >= least ? 1 : 0;
    }
    if ((low > least || high < most) && !result_.keep_between(s, low, high)) return false;
    return how_many_reach != 1 || reaching->keep_between(s, result_.min(s), largest);
  }

  bool explain(explanation& why) const override {
    integer high = -largest;
    for (const view& item : items_) {
      if (item.min(why) > result_.max(why)) {
        why.because_apart(result_, item);
        return true;
      }
      high = std::max(high, item.max(why));
    }
    if (high >= result_.min(why)) return false;
    if (why.is_supposed(result_)) high = result_.min(why) - 1;
    for (const view& item : items_) why.because_at_most(item, high);
    why.because_at_least(result_, high + 1);
    return true;
  }

  /// item <= result, for the item that has the bound.
  std::optional<inequality> inequality_for(explanation& why, variable_id id,
                                           bool raises_min) const override {
    const view& item = id == result_.id ? *std::ranges::max_element(
                                              items_, {}, [&](const view& x) { return x.min(why); })
                                        : *std::ranges::find(items_, id, &view::id);
    if (id == result_.id ? raises_min == result_.negated : raises_min != item.negated)
      return std::nullopt;
    return inequality{{{item.negated ? -1 : 1, item.id}, {result_.negated ? 1 : -1, result_.id}},
                      int128{item.offset} - result_.offset};
  }

 private:
  /// Whether nothing would change, which is usual. It takes no branch to find that out.
  BACKTRACK_INLINE bool is_pair_settled(const store& s) const {
    const view& a = items_[0];
    const view& b = items_[1];
    const integer least = result_.min(s);
    const integer highest_min = std::max(a.min(s), b.min(s));
    const integer lowest_max = std::min(a.max(s), b.max(s));
    return ((std::max(a.max(s), b.max(s)) ^ result_.max(s)) |
            static_cast<integer>(highest_min > least) |
            static_cast<integer>(std::max(highest_min, lowest_max) < least)) == 0;
  }

  views items_;
  view result_;
};

/// The least that the maximum can be by now.
class maximum_residual final : public residual {
 public:
  using residual::residual;

  bool write(frontier& here) override {
    integer least = -largest;
    for (const view& x : items_)
      least = std::max(least, x.min(here.is_decided(x) ? here.now : here.root));
    here.add(least);
    return true;
  }

  std::vector<link> links(const store& root) const override {
    const hull values = range_of(root, items_);
    return {{items_, information_in(values.max - values.min + 1)}};
  }
};

/// If the items have two values between them, the result is their disjunction. Returns whether so.
inline bool encode_maximum(encoder& to, const views& items, const view& result) {
  const hull values = range_of(to.domains(), items);
  if (values.max - values.min != 1 || !are_moderate(to.domains(), items) ||
      !result.is_moderate(to.domains())) {
    for (const view& x : items) to.notes().ordered.emplace_back(x, result);
    return false;
  }
  std::vector any{result.at_most(values.min)};
  for (const view& x : items) {
    to.add_clause({x.at_most(values.min), !any[0]});
    any.push_back(!x.at_most(values.min));
  }
  to.add_clause(any);
  to.add_clause({result.at_most(values.max)});
  to.add_clause({!result.at_most(values.min - 1)});
  return true;
}

class extremum final : public operation {
 public:
  explicit extremum(bool is_maximum)
      : operation{is_maximum ? "max" : "min", is_maximum ? 8U : 7U}, is_maximum_{is_maximum} {}

  hull range(const formulas& operands) const override {
    hull minima;
    hull maxima;
    for (const formula_ptr& each : operands) {
      minima.include(each->min);
      maxima.include(each->max);
    }
    return is_maximum_ ? hull{minima.max, maxima.max} : hull{minima.min, maxima.min};
  }

  int128 compute(const formula& /*whole*/, std::span<integer> x) const override {
    return is_maximum_ ? std::ranges::max(x) : std::ranges::min(x);
  }

  residual_ptr make_residual(const store& /*s*/, views items) const override {
    for (view& item : items) item = is_maximum_ ? item : -item;
    return std::make_unique<maximum_residual>(std::move(items));
  }

  bool encode(encoder& to, const views& operands, view result) const override {
    views x = operands;
    for (view& item : x) item = is_maximum_ ? item : -item;
    return encode_maximum(to, x, is_maximum_ ? result : -result);
  }

  /// A minimum is the maximum of the negated views.
  propagator_ptr define(store& s, views x, view result) const override {
    for (view& item : x) item = is_maximum_ ? item : -item;
    return std::make_unique<maximum_propagator>(s, std::move(x), is_maximum_ ? result : -result);
  }

 private:
  bool is_maximum_;
};

}  // namespace backtrack::cp::detail
