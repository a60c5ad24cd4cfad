// fzn-backtrack [FLAGS] FILE: solves a FlatZinc model, as MiniZinc expects of a solver.
#include <algorithm>
#include <boost/program_options.hpp>
#include <chrono>
#include <concepts>
#include <cstdint>
#include <cstdlib>
#include <exception>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <optional>
#include <set>
#include <stdexcept>
#include <string>
#include <system_error>

#include "parser.hpp"
#include "solver.hpp"

namespace flatzinc {
namespace {

namespace po = boost::program_options;

constexpr std::size_t largest_file = std::size_t{1} << 30;

std::string read_text(const std::string& name) {
  std::error_code is_no_plain_file;
  const std::uintmax_t size = std::filesystem::file_size(name, is_no_plain_file);
  const auto check = [](std::uintmax_t bytes) {
    if (bytes > largest_file) throw std::runtime_error{"it is larger than 1 GiB"};
  };
  if (!is_no_plain_file) check(size);
  std::ifstream in{name, std::ios::binary};
  std::string text;
  for (std::string block(1 << 16, ' '); in.read(block.data(), std::ssize(block)).gcount() > 0;) {
    text.append(block, 0, static_cast<std::size_t>(in.gcount()));
    check(text.size());
  }
  if (!in.eof()) throw std::runtime_error{"it can't be read"};
  return text;
}

std::string digest_of(const std::string& text) {
  backtrack::detail::fingerprint_hash hash;
  hash.add_exactly(text);
  return std::to_string(hash.value());
}

/// Returns the name of the file, or nothing if it has only printed the help.
std::optional<std::string> read_flags(int argc, char** argv, request& wanted) {
  const auto at_least = [](std::int64_t least, const char* flag,
                           std::invocable<std::int64_t> auto use) {
    return po::value<std::int64_t>()->value_name("N")->notifier([=](std::int64_t value) {
      if (value < least)
        throw po::error{std::string{flag} + " needs at least " + std::to_string(least)};
      use(value);
    });
  };
  backtrack::options& settings = wanted.settings;
  settings.memory_limit = std::size_t{4} << 30;
  std::string name;
  po::options_description flags{"Usage: fzn-backtrack [FLAGS] FILE\nSolves a FlatZinc model"};
  po::options_description_easy_init add = flags.add_options();
  add("all,a", po::bool_switch(&wanted.all), "print all solutions, or each better one");
  add("intermediate,i", po::bool_switch(&wanted.improvements), "print each better solution");
  add("solutions,n",
      at_least(0, "-n",
               [&](std::int64_t n) {
                 wanted.solutions = n == 0 ? UINT64_MAX : static_cast<std::uint64_t>(n);
               }),
      "stop after N solutions, unless it optimises; 0 is all");
  add("count", po::bool_switch(&wanted.counts),
      "count the different values of the output variables, whatever the objective");
  add("free,f", "let the search depart from the annotations, as it always may");
  add("threads,p",
      at_least(0, "-p",
               [&](std::int64_t n) {
                 settings.threads = static_cast<int>(std::min<std::int64_t>(n, 1024));
               }),
      "use N threads; 0 is all cores");
  add("seed,r", po::value(&wanted.seed)->value_name("N"),
      "the seed for ties and for indomain_random");
  add("statistics,s", po::bool_switch(&wanted.statistics), "print statistics");
  add("time-limit,t",
      at_least(0, "-t",
               [&](std::int64_t n) {
                 if (n > 0) settings.time_limit = std::chrono::duration<double, std::milli>{n};
               }),
      "stop after N milliseconds; 0 is never");
  add("memory-limit",
      at_least(1, "--memory-limit",
               [&](std::int64_t n) {
                 settings.memory_limit =
                     static_cast<std::size_t>(std::min<std::int64_t>(n, INT32_MAX)) << 20;
               }),
      "for the search, in MiB; the default is 4096");
  add("checkpoint",
      po::value<std::string>()->value_name("FILE")->notifier(
          [&](const std::string& file) { settings.checkpoint.file = file; }),
      "save the search in FILE, and go on from there");
  add("checkpoint-every",
      at_least(
          0, "--checkpoint-every",
          [&](std::int64_t n) { settings.checkpoint.every = std::chrono::duration<double>{n}; }),
      "seconds between two saves; the default is 60");
  add("help,h", "print this");
  po::options_description all;
  all.add(flags).add_options()("file", po::value(&name));
  po::parsed_options parsed = po::command_line_parser{argc, argv}
                                  .options(all)
                                  .positional(po::positional_options_description{}.add("file", 1))
                                  .run();
  std::ranges::reverse(parsed.options);  // of a flag that is given twice, the last counts
  std::set<std::string> seen;
  std::erase_if(parsed.options,
                [&](const po::option& each) { return !seen.insert(each.string_key).second; });
  po::variables_map given;
  po::store(parsed, given);
  po::notify(given);
  if (given.contains("help")) {
    std::cout << flags;
    return std::nullopt;
  }
  if (name.empty()) throw po::error{"it needs a file; see --help"};
  return name;
}

/// It ends the process without taking a large model apart, and while the watchdog still runs.
[[noreturn]] void answer(const std::string& name, request& wanted) {
  watchdog out{wanted.settings.time_limit};
  try {
    const std::string text = read_text(name);
    if (!wanted.settings.checkpoint.file.empty())
      wanted.settings.checkpoint.label = digest_of(text);
    const file whole = parser::read(text);
    solver search{whole, wanted, out};
    if (search.run() == backtrack::outcome::memory_limit)
      std::cerr << "fzn-backtrack: the search has run out of memory; see --memory-limit\n";
    if (!std::cout) throw std::runtime_error{"its answer can't be written"};
    std::_Exit(0);
  } catch (const std::exception& cause) {
    std::cerr << "fzn-backtrack: " << name << ": " << cause.what() << '\n';
    std::_Exit(1);
  }
}

}  // namespace
}  // namespace flatzinc

int main(int argc, char** argv) {
  std::ios::sync_with_stdio(false);
  flatzinc::request wanted;
  try {
    if (const auto name = flatzinc::read_flags(argc, argv, wanted)) flatzinc::answer(*name, wanted);
  } catch (const std::exception& cause) {
    std::cerr << "fzn-backtrack: " << cause.what() << '\n';
    return 2;
  }
}
