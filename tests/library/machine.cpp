// How many cores there are for this process.
#include <backtrack/detail/platform/cores.hpp>
#include <fstream>

#include "support/helpers.hpp"

namespace testing {
BOOST_AUTO_TEST_SUITE(machine)

namespace detail = backtrack::detail;

struct fake_system {
  scratch_folder folder;

  void write(const std::string& name, const std::string& text) const {
    std::filesystem::create_directories((folder / name).parent_path());
    std::ofstream{folder / name} << text;
  }
  std::uint64_t quota() const { return detail::cpu_quota((folder / "").string()); }
};

BOOST_FIXTURE_TEST_CASE(the_least_quota_on_the_way_up_counts, fake_system) {
  BOOST_TEST(quota() == detail::no_quota);
  write("proc/self/cgroup", "0::/jobs/7\n");
  write("proc/self/mountinfo", "30 24 0:26 / /sys/fs/cgroup rw shared:4 - cgroup2 cgroup2 rw\n");
  write("sys/fs/cgroup/jobs/7/cpu.max", "max 100000\n");
  BOOST_TEST(quota() == detail::no_quota);
  write("sys/fs/cgroup/jobs/cpu.max", "350000 100000\n");
  write("sys/fs/cgroup/cpu.max", "800000 100000\n");
  BOOST_TEST(quota() == 4U);
}

BOOST_FIXTURE_TEST_CASE(version_1_in_a_container_that_sees_only_its_own_group, fake_system) {
  write("proc/self/cgroup", "3:cpuset:/other\n2:cpu,cpuacct:/docker/abc\n0::/\n");
  write("proc/self/mountinfo",
        "41 35 0:31 /docker/abc /sys/fs/cgroup/cpu ro - cgroup none rw,cpu,cpuacct\n");
  write("sys/fs/cgroup/cpu/other/cpu.cfs_quota_us", "1\n");
  write("sys/fs/cgroup/cpu/other/cpu.cfs_period_us", "100000\n");
  write("sys/fs/cgroup/cpu/cpu.cfs_period_us", "100000\n");
  write("sys/fs/cgroup/cpu/cpu.cfs_quota_us", "-1\n");
  BOOST_TEST(quota() == detail::no_quota);
  write("sys/fs/cgroup/cpu/cpu.cfs_quota_us", "200000\n");
  BOOST_TEST(quota() == 2U);
}

BOOST_FIXTURE_TEST_CASE(a_group_below_the_root_of_its_mount, fake_system) {
  write("proc/self/cgroup", "2:cpu:/pod/job\n");
  write("proc/self/mountinfo", "41 35 0:31 /pod /groups rw - cgroup none rw,cpu\n");
  write("groups/job/cpu.cfs_period_us", "100000\n");
  write("groups/job/cpu.cfs_quota_us", "300000\n");
  BOOST_TEST(quota() == 3U);
}

BOOST_FIXTURE_TEST_CASE(mountinfo_has_octal_escapes, fake_system) {
  write("proc/self/cgroup", "0::/my\\x2djob.slice/7\n");
  write("proc/self/mountinfo",
        "30 24 0:26 /my\\134x2djob.slice /all\\040groups rw - cgroup2 none rw\n");
  write("all groups/7/cpu.max", "200000 100000\n");
  BOOST_TEST(quota() == 2U);
}

#ifdef __linux__
BOOST_AUTO_TEST_CASE(all_cores_keeps_to_the_affinity) {
  cpu_set_t before;
  cpu_set_t one;
  BOOST_REQUIRE(sched_getaffinity(0, sizeof before, &before) == 0);
  CPU_ZERO(&one);
  CPU_SET(static_cast<std::size_t>(sched_getcpu()), &one);
  BOOST_REQUIRE(sched_setaffinity(0, sizeof one, &one) == 0);
  detail::overrides seen{.force_threads = true, .most_steps = 5};
  const auto counted = backtrack::count(overridden<plain_tree<true>>{{{1, 6}}, &seen},
                                        {.threads = backtrack::all_cores});
  sched_setaffinity(0, sizeof before, &before);
  BOOST_CHECK(counted.complete() && seen.slices_on_other_threads == 0);
}
#endif

BOOST_AUTO_TEST_SUITE_END()
}  // namespace testing
