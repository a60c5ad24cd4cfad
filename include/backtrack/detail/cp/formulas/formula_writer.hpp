// A formula as text, much as the user has written it. It leaves out the data of a constraint, such
// as the rows of a table.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "backtrack/detail/cp/formulas/operation.hpp"

namespace backtrack::cp::detail {

class formula_writer {
 public:
  /// Shared parts could make it endless, so it is cut short.
  static std::string write(const formula& whole) {
    constexpr std::size_t longest = 10'000;
    std::string text;
    for (std::vector<piece> left{{"", &whole}}; !left.empty();) {
      if (text.size() > longest) return text + "...";
      const piece next = left.back();
      left.pop_back();
      text += next.before;
      if (next.part == nullptr) continue;
      formula_writer own{*next.part};
      if (own.binds_ < next.least_binding) {
        own.pieces_.insert(own.pieces_.begin(), {"("});
        own.pieces_.push_back({")"});
      }
      left.insert(left.end(), own.pieces_.rbegin(), own.pieces_.rend());
    }
    return text;
  }

 private:
  /// How tightly an operator binds.
  enum binding { loosest, either, both, comparing, adding, multiplying, tightest };

  /// Some text, and then perhaps a formula.
  struct piece {
    std::string before;
    const formula* part = nullptr;
    binding least_binding = loosest;  ///< with less, that needs brackets
  };

  explicit formula_writer(const formula& f) {
    switch (f.what) {
      case kind::constant: pieces_ = {{std::to_string(f.min)}}; break;
      case kind::variable: pieces_ = {{name_of(f)}}; break;
      case kind::sum: add_sum(f); break;
      case kind::multiple: add_multiple(f); break;
      case kind::negation: add_negation(*f.operands[0]); break;
      case kind::conjunction: join(f, " && ", both, both, both); break;
      case kind::disjunction: join(f, " || ", either, either, either); break;
      case kind::at_most: join(f, " <= ", comparing, adding, adding); break;
      case kind::equal: join(f, " == ", comparing, adding, adding); break;
      case kind::operation: add_operation(f); break;
    }
  }

  static std::string name_of(const formula& x) {
    const given_name* const given = x.name;
    return given != nullptr ? given->text : 'x' + std::to_string(x.index);
  }

  /// What it is the negative of, or null.
  static const formula* negated(const formula& f) {
    const bool is_minus = f.what == kind::multiple && f.operands[0]->what == kind::constant &&
                          f.operands[0]->min == -1;
    return is_minus ? f.operands[1].get() : nullptr;
  }

  void join(const formula& f, const std::string& between, binding own, binding first,
            binding later) {
    binds_ = own;
    for (const formula_ptr& each : f.operands)
      pieces_.push_back(pieces_.empty() ? piece{"", each.get(), first}
                                        : piece{between, each.get(), later});
  }

  void add_sum(const formula& f) {
    binds_ = adding;
    for (const formula_ptr& each : f.operands) {
      if (pieces_.empty()) {
        if (each->what != kind::constant || each->min != 0)
          pieces_.push_back({"", each.get(), adding});
      } else if (const formula* const less = negated(*each)) {
        pieces_.push_back({" - ", less, multiplying});
      } else {
        pieces_.push_back({" + ", each.get(), adding});
      }
    }
    if (pieces_.empty()) pieces_ = {{"0"}};
  }

  void add_multiple(const formula& f) {
    if (negated(f) == nullptr) return join(f, " * ", multiplying, multiplying, tightest);
    binds_ = multiplying;
    pieces_ = {{"-", negated(f), tightest}};
  }

  void add_negation(const formula& of) {
    if (of.what == kind::at_most || of.what == kind::equal)
      return join(of, of.what == kind::equal ? " != " : " > ", comparing, adding, adding);
    pieces_ = {{"!", &of, tightest}};
  }

  void add_operation(const formula& f) {
    const std::string name{f.applies->name()};
    if (name.size() == 1) return join(f, ' ' + name + ' ', multiplying, multiplying, tightest);
    join(f, ", ", tightest, loosest, loosest);
    pieces_.insert(pieces_.begin(), {name + '('});
    pieces_.push_back({")"});
  }

  std::vector<piece> pieces_;
  binding binds_ = tightest;
};

}  // namespace backtrack::cp::detail
