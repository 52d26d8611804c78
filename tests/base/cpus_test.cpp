#include "base/system/cpus.hpp"

#include "support/catch.hpp"
#include "support/sandbox.hpp"

namespace ttt::test {

TEST_CASE("the tightest cgroup v2 quota above the process counts", "[base]") {
  const Sandbox root;
  root.write("proc/self/mountinfo",
             "30 23 0:26 / /sys/fs/cgroup rw shared:4 - cgroup2 cgroup2 rw\n");
  root.write("proc/self/cgroup", "0::/batch/job\n");
  root.write("sys/fs/cgroup/batch/job/cpu.max", "max 100000\n");
  CHECK_FALSE(cpu_quota(root.folder()));
  CHECK(usable_cpus(std::nullopt, 7) == 7);
  CHECK(usable_cpus() == usable_cpus(cpu_quota(), std::stoi(root.out("nproc"))));
  root.write("sys/fs/cgroup/batch/job/cpu.max", "250000 100000\n");
  CHECK(cpu_quota(root.folder()) == 2.5);
  root.write("sys/fs/cgroup/batch/cpu.max", "50000 100000\n");
  CHECK(cpu_quota(root.folder()) == 0.5);
  CHECK(usable_cpus(cpu_quota(root.folder()), 7) == 1);
}

TEST_CASE("a cgroup v1 quota counts, also from inside a container", "[base]") {
  const Sandbox root;
  root.write("proc/self/mountinfo",
             "31 23 0:27 /docker/a /sys/fs/cgroup/cpuset ro - cgroup cgroup rw,cpuset\n"
             "32 23 0:28 /docker/a /sys/fs/cgroup/cpu,cpuacct ro - cgroup cgroup rw,cpu,cpuacct\n");
  root.write("proc/self/cgroup", "5:cpuset:/other\n4:cpu,cpuacct:/docker/a\n");
  root.write("sys/fs/cgroup/cpu,cpuacct/cpu.cfs_period_us", "100000\n");
  root.write("sys/fs/cgroup/cpu,cpuacct/cpu.cfs_quota_us", "-1\n");
  CHECK_FALSE(cpu_quota(root.folder()));
  root.write("sys/fs/cgroup/cpu,cpuacct/cpu.cfs_quota_us", "150000\n");
  CHECK(cpu_quota(root.folder()) == 1.5);
}

TEST_CASE("the clock and the governor are read where the system has them", "[base]") {
  const Sandbox root;
  CHECK_FALSE(clock_of(3, root.folder()).mhz);
  root.write("proc/cpuinfo", "cpu MHz\t\t: 2445.5\n");
  CHECK(clock_of(3, root.folder()).mhz == 2445.5);
  CHECK_FALSE(clock_of(3, root.folder()).governor);
  root.write("sys/devices/system/cpu/cpu3/cpufreq/scaling_max_freq", "3700000\n");
  root.write("sys/devices/system/cpu/cpu3/cpufreq/scaling_governor", "performance\n");
  CHECK(clock_of(3, root.folder()).mhz == 3700);
  CHECK(clock_of(3, root.folder()).governor == "performance");
}

}  // namespace ttt::test
