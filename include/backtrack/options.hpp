// How a question is to be run.
#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <stdexcept>
#include <stop_token>
#include <string>

#include "backtrack/detail/platform/language.hpp"

namespace backtrack {

/// For `options::threads`: as many as this process may use.
inline constexpr int all_cores = 0;

/// What walks the tree. `automatic` measures the others on the problem in hand.
enum class engine { automatic, scalar, simd };

/// What `options::on_progress` is told.
struct progress {
  std::uint64_t nodes = 0;
  std::uint64_t solutions = 0;
  std::chrono::duration<double> elapsed{};
  std::optional<double> fraction{};                          ///< from 0 to 1; it never falls
  std::optional<std::chrono::duration<double>> remaining{};  ///< an estimate
  std::optional<double> best{};   ///< the best cost so far, if costs are numbers
  std::optional<double> bound{};  ///< no solution beats it; only a strategy has one
};

namespace detail {

/// What `cli` adds to a checkpoint's label.
struct command_line {
  std::string arguments{};  ///< with the program's own flags
  std::string input{};      ///< a digest
};

}  // namespace detail

/// Where and how often a search saves itself. Starting again with the same file goes on from it.
struct checkpoint {
  std::filesystem::path file{};  ///< empty for none
  std::chrono::duration<double> every = std::chrono::seconds{60};
  /// Names the data; a file with another label is refused. It is needed unless the problem has a
  /// `checkpoint_identity`.
  std::string label{};
  bool any_build = false;  ///< accepts a file that another build of the program has saved
  detail::command_line from_command_line{};  ///< for the library's own use
};

/// A checkpoint that can't be read, written or used for this search. `what()` gives the cause.
class checkpoint_error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// The memory has run out in a call that was given no limit, and so promises a whole answer.
class out_of_memory : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// One of `of` parts of the tree, counted from 0. The parts depend only on the problem and `of`.
struct shard {
  std::size_t index = 0;
  std::size_t of = 1;
};

/// The last argument of every question, meant for designated initialisers.
struct options {
  int threads = 1;  ///< at most this many, the caller's included; or `all_cores`
  std::optional<std::chrono::duration<double>> time_limit{};
  std::optional<std::uint64_t> node_limit{};
  std::optional<std::uint64_t> solution_limit{};
  std::optional<std::size_t> depth_limit{};   ///< deeper nodes are left out; the search goes on
  std::optional<std::size_t> memory_limit{};  ///< bytes of stacks and tables; none means 1 GiB
  std::stop_token stop{};
  std::function<void(const progress&)> on_progress{};  ///< runs on the calling thread
  bool ordered = true;  ///< false: threads deliver whatever they find first
  backtrack::engine engine = engine::automatic;
  backtrack::checkpoint checkpoint{};
  backtrack::shard shard{};
};

}  // namespace backtrack
