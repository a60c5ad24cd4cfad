// queens [N]: lists or counts the ways to place N queens so that none attacks another.
#include <backtrack/cli.hpp>
#include <cstdint>
#include <ostream>
#include <string>

#include "format.hpp"
#include "listing.hpp"
#include "masks.hpp"
#include "symmetric.hpp"
#include "textbook.hpp"

namespace queens {
namespace {

namespace cli = backtrack::cli;

/// What the command line asks for, besides the standard flags.
struct request {
  int n = 0;
  bool unique = false;
  std::string model;
  std::string format = "plain";
};

/// Answers any question, with a model whose boards can be printed.
template <backtrack::problem Model>
void solve(cli::command& command, const request& asked, const Model& model) {
  const format style = command.draws_tree() ? format::board : format_named(asked.format);
  const auto print = [&](std::ostream& out, const backtrack::state_t<Model>& board) {
    write(out, queens_of(model, board), asked.n, style);
  };
  const std::string none = style == format::wide ? "no solute!" : "";
  const auto printed = command.solve(model, print, {.none = none});
  if (printed && style == format::digits) command.out() << *printed << '\n';
}

void use_textbook(cli::command& command, const request& asked) {
  solve(command, asked, filtered{textbook{asked.n}, asked.unique});
}

void use_masks(cli::command& command, const request& asked) {
  const masks model{asked.n};
  if (asked.unique) return solve(command, asked, filtered{remembering{model}, true});
  if (command.only_counts()) return command.count(model);
  solve(command, asked, remembering{model});
}

template <std::unsigned_integral Word>
void count_by_weight(cli::command& command, int n) {
  const symmetric<Word> model{n};
  command.sum(model, [model](const auto& board) { return model.weight(board); });
}

void use_symmetric(cli::command& command, const request& asked) {
  if (command.only_counts() && !asked.unique) {
    if (asked.n <= 16) return count_by_weight<std::uint16_t>(command, asked.n);
    return count_by_weight<std::uint32_t>(command, asked.n);
  }
  if (!asked.unique && !command.only_looks())
    throw cli::usage_error{"--model symmetric skips most boards, so it needs --count or --unique"};
  solve(command, asked, filtered{remembering{symmetric<std::uint32_t>{asked.n}}, asked.unique});
}

/// The symmetric model is the fastest, but it meets only some boards of each class.
std::string fastest_model(const cli::command& command, const request& asked) {
  const bool counts_all = command.only_counts() && !command.is_limited();
  return asked.unique || counts_all ? "symmetric" : "masks";
}

void answer(cli::command& command, const request& asked) {
  if (asked.format == "digits" && asked.n > 9)
    throw cli::usage_error{"--format digits would be ambiguous for N above 9"};
  const std::string model = asked.model.empty() ? fastest_model(command, asked) : asked.model;
  command.label(model);
  if (asked.unique) command.label("unique");

  if (model == "textbook") use_textbook(command, asked);
  if (model == "masks") use_masks(command, asked);
  if (model == "symmetric") use_symmetric(command, asked);
}

}  // namespace
}  // namespace queens

int main(int argc, char** argv) {
  queens::request asked;
  backtrack::cli::command command{
      "queens", "Places N queens on an N by N board, so that none attacks another."};
  command.number_argument("N", asked.n, 0, queens::largest_board);
  command.flag("unique", asked.unique, "one solution of each class under rotation and reflection");
  command.choice("format", asked.format, {"plain", "wide", "digits", "board"},
                 "how to print a solution");
  command.choice("model", asked.model, {"textbook", "masks", "symmetric"},
                 "(default: the fastest that can answer)");
  command.ignore_in_checkpoints({"format", "model"});  // the label has the model that runs
  command.accept_any_build();
  return command.run(argc, argv, [&] { queens::answer(command, asked); });
}
