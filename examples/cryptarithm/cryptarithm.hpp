// A sum such as SEND + MORE = MONEY. Each letter stands for a digit of its own, and no number of
// several digits starts with 0.
#pragma once

#include <backtrack/constraints.hpp>
#include <map>
#include <string>
#include <vector>

namespace cryptarithm {

namespace cp = backtrack::cp;

/// The words on each side of the equals sign. A word may have digits among its letters.
struct equation {
  std::vector<std::string> left;
  std::vector<std::string> right;
};

class puzzle {
 public:
  explicit puzzle(const equation& written) {
    const cp::expression left = total_of(written.left);
    model.require(left == total_of(written.right));
    std::vector<cp::variable> digits;
    for (const auto& [letter, digit] : digit_of) {
      digits.push_back(digit);
      model.name(digit, {letter});
    }
    model.require(cp::all_different(digits));
  }

  cp::model model;
  std::map<char, cp::variable> digit_of;

 private:
  cp::expression total_of(const std::vector<std::string>& words) {
    cp::expression total;
    for (const std::string& word : words) {
      cp::expression number;
      for (const char letter : word) number = 10 * number + value_of(letter);
      if (word.size() > 1) model.require(value_of(word[0]) != 0);
      total += number;
    }
    return total;
  }

  cp::expression value_of(char letter) {
    if (letter >= '0' && letter <= '9') return letter - '0';
    if (!digit_of.contains(letter)) digit_of[letter] = model.variable(0, 9);
    return digit_of[letter];
  }
};

}  // namespace cryptarithm
