// exact_cover [FILE]: lists or counts the solutions of a problem in the DLX format.
#include <algorithm>
#include <backtrack/cli.hpp>
#include <optional>
#include <ostream>
#include <string>
#include <vector>

#include "exact_cover.hpp"
#include "masks.hpp"
#include "reader.hpp"

namespace exact_cover {
namespace {

template <backtrack::problem Model>
void solve(backtrack::cli::command& command, const instance& given, const Model& model) {
  // The options in the order of the file, a line each, and an empty line.
  const auto print = [&](std::ostream& out, const typename Model::state& s) {
    std::vector<index> numbers = Model::chosen_options(s);
    std::ranges::sort(numbers);
    for (const index number : numbers) out << given.options[number].text << '\n';
    out << '\n';
  };
  command.solve(model, print);
}

void answer(backtrack::cli::command& command, const std::string& model) {
  const instance given =
      reader{command.input(), [&](const std::string& text) { command.warn(text); }}.read();
  const std::optional<masked_covers> masks = masked_covers::of(given);
  if (masks && model == "automatic") return solve(command, given, *masks);
  solve(command, given, covers{given});
}

}  // namespace
}  // namespace exact_cover

int main(int argc, char** argv) {
  std::string model = "automatic";
  backtrack::cli::command command{
      "exact_cover", "Chooses options so that each primary item is used exactly once."};
  command.file_argument();
  command.choice("model", model, {"automatic", "links"}, "masks where they fit, or dancing links");
  command.ignore_in_checkpoints({"model"});  // both have the same tree
  command.accept_any_build();
  return command.run(argc, argv, [&] { exact_cover::answer(command, model); });
}
