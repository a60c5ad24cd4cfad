// An equation such as SEND + MORE = MONEY. Each letter stands for a digit of its own, and no number
// of several digits starts with 0.
#pragma once

#include <backtrack/constraints.hpp>
#include <map>
#include <numeric>
#include <string>
#include <vector>

namespace cryptarithm {

namespace cp = backtrack::cp;

/// Its letters, each in UTF-8. A digit among them stands for itself.
using word = std::vector<std::string>;

struct operand {
  char sign;  ///< before it: `+`, `-` or `*`
  word letters;
};

using side = std::vector<operand>;

struct equation {
  side left, right;
};

class puzzle {
 public:
  explicit puzzle(const equation& written) {
    const cp::expression left = total_of(written.left);
    model.require(left == total_of(written.right), "the sum is right");
    std::vector<cp::variable> digits;
    for (const auto& [letter, digit] : digit_of) {
      digits.push_back(digit);
      model.name(digit, letter);
    }
    model.require(cp::all_different(digits), "all letters differ");
  }

  cp::model model;
  std::map<std::string, cp::variable> digit_of;

 private:
  cp::expression total_of(const side& operands) {
    std::vector<cp::expression> terms;
    for (const auto& [sign, letters] : operands) {
      const cp::expression number = number_of(letters);
      if (sign == '*') {
        terms.back() = terms.back() * number;
      } else {
        terms.push_back(sign == '-' ? -number : number);
      }
    }
    return std::accumulate(terms.begin(), terms.end(), cp::expression{});
  }

  cp::expression number_of(const word& letters) {
    cp::expression number;
    for (const std::string& letter : letters) number = 10 * number + value_of(letter);
    if (letters.size() > 1) model.require(value_of(letters[0]) != 0);
    return number;
  }

  cp::expression value_of(const std::string& letter) {
    if (letter[0] >= '0' && letter[0] <= '9') return letter[0] - '0';
    if (!digit_of.contains(letter)) digit_of[letter] = model.variable(0, 9);
    return digit_of[letter];
  }
};

}  // namespace cryptarithm
