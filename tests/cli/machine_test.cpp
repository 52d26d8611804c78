#include "bench/machine.hpp"

#include <fmt/format.h>

#include "bench/scaling.hpp"
#include "support/catch.hpp"
#include "support/sandbox.hpp"

namespace ttt::test {
namespace {

// In hwloc's XML: two sockets, four NUMA nodes and twelve cores of two kinds, with two threads
// each.
std::string mock_machine() {
  const auto open = [](std::string_view type, int index, int first_cpu, int cpus) {
    return fmt::format(
        R"(<object type="{0}" os_index="{1}" cpuset="{2:#x}" complete_cpuset="{2:#x}" )"
        R"(nodeset="{3:#x}" complete_nodeset="{3:#x}">)",
        type, index, ((1 << cpus) - 1) << first_cpu, ((1 << (cpus + 5) / 6) - 1) << first_cpu / 6);
  };
  std::string xml =
      "<?xml version=\"1.0\"?>\n<topology version=\"2.0\">" + open("Machine", 0, 0, 24);
  for (int cpu = 0; cpu < 24; ++cpu) {
    if (cpu % 12 == 0)
      xml += open("Package", cpu / 12, cpu, 12) +
             R"(<info name="CPUModel" value="Mock CPU @ 2GHz "/>)";
    if (cpu % 6 == 0)
      xml += open("Group", cpu / 6, cpu, 6) + open("NUMANode", cpu / 6, cpu, 6) + "</object>";
    if (cpu % 2 == 0) xml += open("Core", cpu / 2, cpu, 2);
    xml += open("PU", cpu, cpu, 1);
    for (const int cpus : {1, 2, 6, 12, 24}) xml += (cpu + 1) % cpus == 0 ? "</object>" : "";
  }
  return xml +
         R"(<cpukind cpuset="0xff"><info name="CoreType" value="IntelCore"/></cpukind>)"
         R"(<cpukind cpuset="0xffff00"><info name="CoreType" value="IntelAtom"/></cpukind></topology>)";
}

}  // namespace

TEST_CASE("a machine of two sockets is described", "[programs]") {
  const Sandbox box;
  box.write("machine.xml", mock_machine());
  CHECK_HAS(box.out("HWLOC_XMLFILE=machine.xml ttt-par bench -t 1 --games 1 --runs 1"),
            "CPU:       Mock CPU @ 2GHz\n"
            "Topology:  2 sockets, 12 cores (8 efficiency, 4 performance), 24 hardware threads, 4 "
            "NUMA nodes\n"
            "Allowed:   CPUs 0-23,");
}

TEST_CASE("only the CPUs that the process may use are described", "[programs]") {
  CHECK_HAS(
      Sandbox().out(
          "taskset -c \"$(taskset -pc $$ | grep -o '[0-9]*$')\" ttt-par bench --games 1 --runs 1"),
      "1 socket, 1 core (all alike), 1 hardware thread, ");
}

TEST_CASE("the sweep stops where a socket, the cores and the CPUs run out", "[cli]") {
  cli::Machine machine;
  machine.sockets = 2;
  machine.cores = 12;
  machine.usable_cpus = 24;
  CHECK(thread_sweep(machine) == std::vector{1, 2, 4, 6, 8, 12, 16, 24});
  machine.usable_cpus = 5;
  CHECK(thread_sweep(machine) == std::vector{1, 2, 4, 5});
}

TEST_CASE("timings give the median rate and notice noise", "[cli]") {
  const cli::Timings steady{1, 100, {1.0, 1.02, 0.98}};
  const cli::Timings noisy{4, 100, {0.5, 0.25, 1.0, 0.2}};
  CHECK(steady.median() == 100);
  CHECK(noisy.median() == 300);
  CHECK_FALSE(steady.is_noisy());
  CHECK(noisy.is_noisy());
  CHECK(cli::Scaling{{steady, noisy}, {}}.speed_up(noisy) == 3);
}

}  // namespace ttt::test
