#include "run/machine.hpp"

#include <fmt/format.h>

#include <numeric>

#include "support/catch.hpp"
#include "support/sandbox.hpp"

namespace ttt::test {

TEST_CASE("the tightest cgroup v2 quota above the process counts", "[run]") {
  const Sandbox root;
  root.write("proc/self/mountinfo",
             "30 23 0:26 / /sys/fs/cgroup rw shared:4 - cgroup2 cgroup2 rw\n");
  root.write("proc/self/cgroup", "0::/batch/job\n");
  root.write("sys/fs/cgroup/batch/job/cpu.max", "max 100000\n");
  CHECK_FALSE(cpu_quota(root.folder()));
  CHECK(std::cmp_equal(usable_cpus(root.folder()), allowed_cpus().size()));
  root.write("sys/fs/cgroup/batch/job/cpu.max", "250000 100000\n");
  CHECK(cpu_quota(root.folder()) == 2.5);
  root.write("sys/fs/cgroup/batch/cpu.max", "50000 100000\n");
  CHECK(cpu_quota(root.folder()) == 0.5);
  CHECK(usable_cpus(root.folder()) == 1);
}

TEST_CASE("a cgroup v1 quota counts, also from inside a container", "[run]") {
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

TEST_CASE("a machine of two sockets is described and swept", "[run]") {
  const Sandbox root;
  std::vector<int> cpus(24);
  std::iota(cpus.begin(), cpus.end(), 0);
  root.write("proc/cpuinfo", "processor\t: 0\nmodel name\t: Mock CPU @ 2GHz\n");
  root.write("sys/devices/cpu_core/cpus", "0-3,12-15\n");
  root.write("sys/devices/cpu_atom/cpus", "4-11,16-23\n");
  for (const int cpu : cpus) {
    const std::string folder = fmt::format("sys/devices/system/cpu/cpu{}/", cpu);
    const int core = cpu % 12;
    root.write(folder + "topology/thread_siblings_list", fmt::format("{},{}\n", core, core + 12));
    root.write(folder + "topology/physical_package_id", fmt::format("{}\n", core / 6));
    root.write(folder + fmt::format("node{}", core / 3), "");
  }
  Machine machine = describe_machine(cpus, root.folder());
  CHECK(machine.cpu_model == "Mock CPU @ 2GHz");
  CHECK(machine.sockets == 2);
  CHECK(machine.cores == 12);
  CHECK(machine.core_kinds == "8 efficiency, 4 performance");
  CHECK(machine.numa_nodes == 4);
  CHECK(machine.affinity == "0-23");
  machine.usable_cpus = 24;
  CHECK(thread_sweep(machine) == std::vector{1, 2, 4, 6, 8, 12, 16, 24});
  machine.usable_cpus = 5;
  CHECK(thread_sweep(machine) == std::vector{1, 2, 4, 5});
}

}  // namespace ttt::test
