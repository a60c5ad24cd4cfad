// cryptarithm SEND+MORE=MONEY: prints the sum with digits for its letters.
#include <backtrack/cli.hpp>
#include <ostream>
#include <string>

#include "cryptarithm.hpp"
#include "reader.hpp"

namespace cryptarithm {
namespace {

/// A letter that has no digit yet, in a picture of the tree, stays a letter.
std::string spell(const side& operands, const puzzle& sum, const cp::assignment& values) {
  std::string text;
  for (const auto& [sign, letters] : operands) {
    if (!text.empty()) text += sign;
    for (const std::string& letter : letters) {
      const auto digit = sum.digit_of.find(letter);
      const bool is_set = digit != sum.digit_of.end() && values.is_set(digit->second);
      text += is_set ? std::to_string(values[digit->second]) : letter;
    }
  }
  return text;
}

void answer(backtrack::cli::command& command, const std::string& text) {
  const equation written = read_equation(text);
  const puzzle sum{written};
  const auto print = [&](std::ostream& out, const cp::assignment& values) {
    out << spell(written.left, sum, values) << '=' << spell(written.right, sum, values) << '\n';
  };
  command.solve(sum.model, print, {.none = "no solution"});
}

}  // namespace
}  // namespace cryptarithm

int main(int argc, char** argv) {
  std::string text;
  backtrack::cli::command command{
      "cryptarithm", "Gives each letter of a sum, such as SEND+MORE=MONEY, a digit of its own."};
  command.text_argument("SUM", text);
  command.ignore_in_checkpoints({"SUM"});  // the model has its own identity
  command.accept_any_build();
  return command.run(argc, argv, [&] { cryptarithm::answer(command, text); });
}
