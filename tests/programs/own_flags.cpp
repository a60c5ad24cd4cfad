// A program whose own flags are named like standard ones, and which asks what no example does.
#include <backtrack/cli.hpp>
#include <boost/program_options/options_description.hpp>
#include <boost/program_options/value_semantic.hpp>

namespace {

/// The subsets of four things. A move adds one above all the others.
struct subsets {
  static constexpr bool extend_solutions = true;

  static unsigned root() { return 0; }
  static auto candidates(unsigned /*set*/) { return std::array{1U, 2U, 4U, 8U}; }
  static bool feasible(unsigned set, unsigned thing) { return thing > set; }
  static void apply(unsigned& set, unsigned thing) { set |= thing; }
  static bool is_solution(unsigned /*set*/) { return true; }
  static unsigned cost(unsigned set) { return set; }
  static unsigned upperbound(unsigned /*set*/) { return 15; }  // misspelt
};

}  // namespace

int main(int argc, char** argv) {
  int seed = 0;
  bool verify = false;
  std::string ask;
  backtrack::cli::command command{"own_flags", "Prints its flags."};
  command.number("seed", seed, 0, 9, "a digit");
  command.flag("verify", verify, "a switch");
  command.choice("ask", ask, {"depths", "groups", "best"}, "a question");
  double scale = 1;
  int offset = 0;
  command.own_options().add_options()("scale,s", boost::program_options::value(&scale), "a factor");
  command.number_argument("OFFSET", offset, -9, 9);
  return command.run(argc, argv, [&] {
    const auto print = [](std::ostream& out, unsigned set) { out << set << '\n'; };
    if (ask == "depths") command.count_by_depth(subsets{});
    if (ask == "groups") command.count_by(subsets{}, [](unsigned set) { return set % 2; });
    if (ask == "best") command.maximize(subsets{}, print, {}, {.better_than = 14});
    if (ask.empty())
      command.out() << "seed " << seed * scale + offset << ", verify " << verify << '\n';
  });
}
