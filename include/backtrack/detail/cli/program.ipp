#pragma once

#include <algorithm>
#include <cerrno>
#include <exception>
#include <fstream>
#include <functional>
#include <memory>
#include <stdexcept>
#include <system_error>
#include <tuple>
#include <utility>
#include "backtrack/detail/cli/parser.hpp"
#include "backtrack/version.hpp"

#include "backtrack/detail/cli/program.hpp"
#include "backtrack/detail/cli/reports.hpp"
#include "backtrack/detail/progress/random_probes.hpp"
#include "backtrack/detail/support/labels.hpp"
#include "backtrack/detail/tree/dot.hpp"
#include "backtrack/detail/tree/page.hpp"

namespace backtrack::detail {

program::program(std::string name, std::string summary)
    : name_{std::move(name)},
      summary_{std::move(summary)},
      flags_{std::make_unique<flag_parser>()} {
  std::ios::sync_with_stdio(false);
}

program::~program() { interrupts::pass_on(); }

po::options_description& program::own_options() { return flags_->own; }

void program::flag(const std::string& name, bool& value, const std::string& help) {
  flags_->add_own(name, nullptr, help, [&value](const std::string& nothing) {
    value = true;
    return nothing;
  });
}

void program::choice(const std::string& name, std::string& value,
                     const std::vector<std::string>& words, const std::string& help) {
  flags_->add_own(name, "NAME", alternatives(words) + ": " + help,
                  [=, &value, usual = value](const std::string& word) {
                    value = words[one_of("--" + name, word, words)];
                    return value == usual ? std::nullopt : std::optional{value};
                  });
}

void program::number(const std::string& name, int& value, int least, int most,
                     const std::string& help) {
  flags_->add_own(name, "N", help, [=, &value, usual = value](const std::string& word) {
    value = whole_number("--" + name, word, least, most);
    return value == usual ? std::nullopt : std::optional{std::to_string(value)};
  });
}

void program::omit_flags(const std::vector<std::string>& names) {
  flags_->omitted.insert(flags_->omitted.end(), names.begin(), names.end());
}

void program::number_argument(const std::string& name, int& value, int least, int most,
                              bool is_required) {
  argument_name_ = name;
  argument_required_ = is_required;
  take_argument_ = [=, this, &value](const std::optional<std::string>& word) {
    value = word ? whole_number(name, *word, least, most) : read_number(name, least, most);
    label.append(" ").append(name).append("=").append(flags_->given[name] = std::to_string(value));
  };
}

void program::text_argument(const std::string& name, std::string& value) {
  argument_name_ = name;
  argument_required_ = joins_arguments_ = true;
  take_argument_ = [=, this, &value](const std::optional<std::string>& text) {
    flags_->given[name] = value = text.value();
  };
}

void program::file_argument() {
  argument_name_ = "FILE";
  take_argument_ = [this](const std::optional<std::string>& word) {
    if (word) input.open(*word);
  };
}

int program::run(int argc, const char* const* argv, unsigned offered_groups,
                 const std::function<void()>& body) {
  const auto fail = [this](int status, const std::string& message) {
    tell(message);
    return status;
  };
  try {
    if (prepare(argc, argv, offered_groups)) body();
    screen.flush();
    return status_;
  } catch (const cut_short&) {
    return std::cout.flush() ? 3 : fail(1, "can't write to standard output");
  } catch (const cli::usage_error& error) {
    return fail(2, error.what() + ("\nTry '" + name_ + " --help'."));
  } catch (const std::invalid_argument& error) {
    return fail(2, error.what());
  } catch (const cli::input_error& error) {
    return fail(1, (input.name().empty() ? "" : input.name() + ": ") + error.what());
  } catch (const std::ios::failure& error) {
    return fail(1, "can't read " + input.description() + ": " + error.code().message());
  } catch (const std::exception& error) {
    return fail(1, error.what());
  }
}

options program::settings() {
  options made = wanted.settings;
  if (made.time_limit) *made.time_limit -= clock::now() - start_;
  made.stop = interrupts_.token();
  if (!made.checkpoint.file.empty()) {
    interrupts_.protect();
    made.checkpoint.label = name_ + label;
    for (const auto& [name, value] : flags_->given) {
      if (std::ranges::count(ignored_in_checkpoints, name) == 0)
        made.checkpoint.from_command_line.arguments.append(name).append("=").append(value).append(
            ";");
    }
    input.identify(made.checkpoint);
  }
  if (wanted.progress.value_or(screen.err_is_terminal())) {
    made.on_progress = [this](const progress& now) {
      if (wanted.progress || clock::now() - start_ >= seconds{1})
        screen.show(progress_line(now, cost_unit));
    };
  }
  return made;
}

void program::print_count(const result<big_count>& counted) {
  conclude(counted.why, counted.stats, "the count so far is " + counted.value.str());
  screen.out() << counted.value << '\n';
  screen.answered();
}

void program::conclude(outcome why, const statistics& stats, std::string_view so_far) {
  if (wanted.stats) {
    write_statistics(screen.err(), stats);
    screen.err() << std::apply(describe_members, std::exchange(members_, {}));
  }
  if (why == outcome::complete || why == outcome::solution_limit || why == outcome::gap) return;
  tell(std::string{"cut short by "} + cause_of(why) + "; " + std::string{so_far});
  if (const std::string file = wanted.settings.checkpoint.file.string(); !file.empty())
    tell("to resume, run the same command again, with --checkpoint " + file);
  throw cut_short{};
}

void program::conclude_optimum(outcome why, const statistics& stats, bool printed,
                               std::optional<double> best, std::optional<double> bound) {
  const std::string costs = describe_costs(best, bound, cost_unit);
  const std::string so_far =
      printed ? "this is the best so far, and is not proved optimal" : "no solution is known yet";
  conclude(why, stats, costs.empty() ? so_far : so_far + ": " + costs);
  if (why == outcome::gap) tell("this is within the gap: " + costs);
}

void program::print_improvement(std::optional<double> cost) {
  screen.err() << roughly(seconds{clock::now() - start_}) + ": " +
                      (cost ? describe_costs(cost, {}, cost_unit) : "a better solution") + '\n';
}

void program::refuse_other_questions(const char* does) const {
  if (wanted.count || wanted.first || wanted.sample || wanted.is_limited())
    throw cli::usage_error{std::string{"this program "} + does +
                           ", and takes no --count, --first, --limit or --sample"};
}

void program::print_path(const path& where) {
  if (wanted.settings.shard.of > 1) screen.err() << "path " << spell(where) << '\n';
}

void program::print_findings(const std::vector<finding>& findings) {
  write_findings(screen.out(), findings);
  if (!findings.empty()) status_ = 1;
}

void program::write_tree(search_trace tree, const char* in_place_of) {
  if (in_place_of != nullptr)
    tree.description.append(" The program would use ")
        .append(in_place_of)
        .append(", which no one tree can show.");
  std::ofstream file{wanted.tree, std::ios::binary};
  const std::string source = input.name().substr(input.name().find_last_of("/\\") + 1);
  const std::string title = name_ + label + (source.empty() ? "" : " " + source);
  (wanted.wants_a_page() ? write_page : write_dot_graph)(file, tree, title);
  file.close();
  if (!file) throw std::system_error{errno, std::generic_category(), "can't write " + wanted.tree};
  const bool partial = std::ranges::any_of(tree.nodes, &search_trace::node::cut_off);
  screen.err() << "wrote " << plural(std::to_string(tree.nodes.size()), "step") << " to "
               << wanted.tree << (partial ? ", which is cut off\n" : "\n");
}

void program::print_estimate(tree_cursor& cursor, const std::function<double()>& weight_here,
                             bool prunes,
                             const std::function<result<bool>(const options&)>& search) {
  size_estimate size;
  for (std::size_t probes = 10; probes <= 10'000; probes *= 10) {  // until they take a while
    const auto start = clock::now();
    size = probe_tree(cursor, probes, wanted.seed.value_or(0), weight_here);
    if (clock::now() - start > seconds{0.1}) break;
  }
  options trial = settings();
  trial.time_limit = seconds{0.25};
  trial.node_limit.reset();
  trial.on_progress = nullptr;
  const result<bool> tried = search(trial);
  const bool timed_out = tried.why == outcome::time_limit;
  if (!timed_out) conclude(tried.why, tried.stats, "there is no estimate");
  write_estimate(screen.out(), size, tried.stats, !timed_out, prunes);
}

bool program::prepare(int argc, const char* const* argv, unsigned offered_groups) {
  std::vector<std::string> arguments = flags_->parse(argc, argv, offered_groups, wanted);
  if (wanted.help) {
    screen.out() << "Usage: " << name_;
    if (take_argument_)
      screen.out() << ' ' << (argument_required_ ? argument_name_ : '[' + argument_name_ + ']');
    screen.out() << " [flags]\n" << summary_ << '\n';
    screen.out() << flags_->describe(offered_groups, wanted);
    screen.out()
        << "\nExit status: 0 answered, 1 bad input or failed reading or writing, 2 bad usage, "
           "3 cut short.\n";
    return false;
  }
  if (wanted.version) {
    screen.out() << name_ << " (Backtrack) " << version << '\n';
    return false;
  }
  for (; joins_arguments_ && arguments.size() > 1; arguments.pop_back())
    arguments.end()[-2].append(" ").append(arguments.back());
  if (arguments.size() > (take_argument_ ? 1U : 0U))
    throw cli::usage_error{"unexpected argument " + cli::quote(arguments.back())};
  if (argument_required_ && arguments.empty())
    throw cli::usage_error{argument_name_ + " is missing"};
  wanted.check((offered_groups & flag_group::restarts) != 0);
  if (take_argument_)
    take_argument_(arguments.empty() ? std::nullopt : std::optional{arguments.front()});
  return true;
}

void program::tell(const std::string& message) { screen.err() << name_ + ": " + message + '\n'; }

}  // namespace backtrack::detail
