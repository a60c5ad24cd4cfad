// How many cores this process may use, which under Slurm or Docker is not what the machine has.
#pragma once

#ifdef __linux__
#include <sched.h>
#endif

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <fstream>
#include <sstream>
#include <string>
#include <thread>

#include "backtrack/detail/platform/language.hpp"

namespace backtrack::detail {

inline constexpr std::uint64_t no_quota = ~std::uint64_t{0};

/// The CPU quota of one Linux control group of either version, in cores, rounded up.
inline std::uint64_t quota_of_group(const std::string& folder) {
  std::int64_t quota = 0;
  std::int64_t period = 0;
  if (!(std::ifstream{folder + "/cpu.max"} >> quota >> period)) {
    std::ifstream{folder + "/cpu.cfs_quota_us"} >> quota;
    if (quota > 0) std::ifstream{folder + "/cpu.cfs_period_us"} >> period;
  }
  return quota > 0 && period > 0 ? static_cast<std::uint64_t>((quota - 1) / period + 1) : no_quota;
}

/// Whether a list with commas names the controller `cpu`.
inline bool has_cpu(const std::string& list) {
  return ("," + list + ",").find(",cpu,") != std::string::npos;
}

/// A path as mountinfo has it, where a space, a tab, a line end or a backslash is \ooo in octal.
inline std::string unescaped(std::string path) {
  for (std::size_t at = 0; (at = path.find('\\', at)) < path.size(); ++at) {
    const std::string digits = path.substr(at + 1, 3);
    if (digits.size() == 3 && digits.find_first_not_of("01234567") == std::string::npos)
      path.replace(at, 4, 1, static_cast<char>(std::stoi(digits, nullptr, 8)));
  }
  return path;
}

/// The least quota of `group` and of those above it, as far as they are mounted. A mount shows the
/// groups below its own root, which in a container is seldom `/`.
inline std::uint64_t quota_through_mounts(const std::string& root, const std::string& group,
                                          bool version_2) {
  std::uint64_t cores = no_quota;
  std::ifstream mounts{root + "/proc/self/mountinfo"};
  for (std::string line; std::getline(mounts, line);) {
    std::string skipped, top, folder, type, flags;
    std::istringstream words{line};
    words >> skipped >> skipped >> skipped >> top >> folder;
    while (words >> skipped && skipped != "-") {
    }
    words >> type >> skipped >> flags;
    if (version_2 ? type != "cgroup2" : type != "cgroup" || !has_cpu(flags)) continue;
    top = top == "/" ? "" : unescaped(top);
    folder = unescaped(folder);
    if (!(group + '/').starts_with(top + '/')) continue;
    for (std::string below = group.substr(top.size()) + '/'; below.starts_with('/');) {
      below.erase(below.rfind('/'));
      cores = std::min(cores, quota_of_group(std::string{root}.append(folder).append(below)));
    }
  }
  return cores;
}

/// The least quota of this process's control groups. Tests give a `root`.
inline std::uint64_t cpu_quota(const std::string& root = "") {
  std::uint64_t cores = no_quota;
  std::ifstream groups{root + "/proc/self/cgroup"};
  for (std::string id, controllers, group; std::getline(groups, id, ':') &&
                                           std::getline(groups, controllers, ':') &&
                                           std::getline(groups, group);) {
    if (controllers.empty() || has_cpu(controllers))
      cores = std::min(cores, quota_through_mounts(root, group, controllers.empty()));
  }
  return cores;
}

inline std::size_t usable_cores() {
  std::uint64_t cores = std::max(1U, std::thread::hardware_concurrency());
#ifdef __linux__
  if (cpu_set_t allowed; ::sched_getaffinity(0, sizeof allowed, &allowed) == 0)
    cores = static_cast<std::uint64_t>(CPU_COUNT(&allowed));
  cores = std::min(cores, cpu_quota());
#endif
  return cores;
}

}  // namespace backtrack::detail
