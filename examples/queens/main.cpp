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

struct task {
  int n = 0;
  bool unique = false;
  std::string model;
  std::string format = "plain";
};

template <backtrack::problem Model>
void list(cli::command& command, const task& asked, const Model& model) {
  const format style = asked.format == "board" || command.draws_tree() ? format::board
                       : asked.format == "wide"                        ? format::wide
                       : asked.format == "digits"                      ? format::digits
                                                                       : format::plain;
  const auto print = [&](std::ostream& out, const backtrack::state_t<Model>& b) {
    style == format::board ? draw(out, queens_of(model, b), asked.n)
                           : write_columns(out, queens_of(model, b), style);
  };
  const auto printed =
      command.solve(model, print, {.none = style == format::wide ? "no solute!" : ""});
  if (printed && style == format::digits) command.out() << *printed << '\n';
}

void use_masks(cli::command& command, const task& asked) {
  const remembering<masks> boards{masks{asked.n}};
  if (asked.unique) {
    list(command, asked, filtered<remembering<masks>>{boards, true});
  } else if (command.only_counts()) {
    command.count(boards.model);
  } else {
    list(command, asked, boards);
  }
}

template <std::unsigned_integral Word>
void count_by_weight(cli::command& command, int n) {
  const symmetric<Word> model{n};
  command.sum(model, [model](const auto& b) { return model.weight(b); });
}

void answer(cli::command& command, task asked) {
  if (asked.format == "digits" && asked.n > 9) {
    throw cli::usage_error{"--format digits would be ambiguous for N above 9"};
  }
  const bool plain_count = command.only_counts() && !asked.unique;
  const bool suits_symmetry = asked.unique || (plain_count && !command.is_limited());
  if (asked.model.empty()) asked.model = suits_symmetry ? "symmetric" : "masks";
  command.label(asked.model + (asked.unique ? " unique" : ""));

  if (asked.model == "textbook") {
    list(command, asked, filtered<textbook>{{asked.n}, asked.unique});
  } else if (asked.model == "masks") {
    use_masks(command, asked);
  } else if (plain_count) {
    asked.n <= 16 ? count_by_weight<std::uint16_t>(command, asked.n)
                  : count_by_weight<std::uint32_t>(command, asked.n);
  } else if (asked.unique || command.only_looks()) {
    using model = symmetric<std::uint32_t>;
    list(command, asked, filtered<remembering<model>>{{model{asked.n}}, asked.unique});
  } else {
    throw cli::usage_error{"--model symmetric skips most boards, so it needs --count or --unique"};
  }
}

}  // namespace
}  // namespace queens

int main(int argc, char** argv) {
  queens::task asked;
  backtrack::cli::command command{
      "queens", "Places N queens on an N by N board, so that none attacks another."};
  command.number_argument("N", asked.n, 0, queens::largest_board);
  command.flag("unique", asked.unique, "one solution of each class under rotation and reflection");
  command.choice("format", asked.format, {"plain", "wide", "digits", "board"},
                 "how to print a solution");
  command.choice("model", asked.model, {"textbook", "masks", "symmetric"},
                 "(default: the fastest that can answer)");
  return command.run(argc, argv, [&] { queens::answer(command, asked); });
}
