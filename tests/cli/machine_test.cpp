#include "bench/machine.hpp"

#include <fmt/format.h>

#include "base/text.hpp"
#include "bench/placement.hpp"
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

// Six cores with two threads each.
std::string small_machine(std::string_view allowed, std::string_view kinds) {
  const auto open = [](std::string_view type, int index, int cpus, std::string_view more = "") {
    return fmt::format(
        R"(<object type="{0}" os_index="{1}" cpuset="{2:#x}" complete_cpuset="{2:#x}" )"
        R"(nodeset="0x1" complete_nodeset="0x1" {3}>)",
        type, index, cpus, more);
  };
  std::string xml = "<?xml version=\"1.0\"?>\n<topology version=\"2.0\">" +
                    open("Machine", 0, 0xfff,
                         fmt::format(R"(allowed_cpuset="{}" allowed_nodeset="0x1")", allowed)) +
                    open("NUMANode", 0, 0xfff) + "</object>";
  for (int cpu = 0; cpu < 12; cpu += 2) {
    xml += open("Core", cpu / 2, 3 << cpu) + open("PU", cpu, 1 << cpu) + "</object>" +
           open("PU", cpu + 1, 2 << cpu) + "</object></object>";
  }
  return fmt::format("{}</object>{}</topology>", xml, kinds);
}

cli::Machine made_up(const char* variable, const std::string& value) {
  // NOLINTBEGIN(concurrency-mt-unsafe): no other thread is at work.
  setenv(variable, value.c_str(), 1);
  cli::Machine machine = cli::describe_machine();
  unsetenv(variable);
  // NOLINTEND(concurrency-mt-unsafe)
  machine.usable_cpus = machine.allowed.hardware_threads;  // Whatever quota the tests have.
  return machine;
}

std::string plan_of(const cli::Machine& machine, Bind how) {
  std::vector<std::string> rows;
  for (const int threads : thread_sweep(machine)) {
    const std::string name = name_of_part(cpus_for(threads, machine, how), machine);
    rows.push_back(fmt::format("{}{}{}", threads, name.empty() ? "" : " ", name));
  }
  return join(rows, ", ");
}

}  // namespace

TEST_CASE("a machine of two sockets is described", "[programs]") {
  const Sandbox box;
  box.write("machine.xml", mock_machine());
  CHECK_HAS(box.run("HWLOC_XMLFILE=machine.xml ttt-par bench -t 1 --games 1 --runs 1").out,
            "CPU:       Mock CPU @ 2GHz\n"
            "Topology:  2 sockets, 12 cores (8 efficiency, 4 performance), 24 hardware threads, 4 "
            "NUMA nodes\n"
            "Allowed:   CPUs 0-23,");
}

TEST_CASE("the CPUs that the process may use are told from the machine's", "[programs]") {
  const std::string text = Sandbox()
                               .run(
                                   "taskset -c \"$(taskset -pc $$ | grep -o '[0-9]*$')\" ttt-par "
                                   "bench --games 1 --runs 1")
                               .out;
  const int cpus = cli::describe_machine().whole.hardware_threads;
  CHECK_HAS(text,
            cpus == 1 ? "1 hardware thread, " : fmt::format("1 of {} hardware threads, ", cpus));
}

TEST_CASE("two sockets with 384 hardware threads are swept by node, socket and core", "[cli]") {
  const cli::Machine server = made_up("HWLOC_SYNTHETIC", "pack:2 numa:4 core:24 pu:2");
  CHECK(plan_of(server, Bind::close) ==
        "1, 2, 4, 8, 16, 24 one NUMA node, 32, 64, 96 one socket, 128, 192 all cores, 256, 384 all "
        "hardware threads");
  CHECK(plan_of(server, Bind::spread) ==
        "1, 2, 4, 8, 16, 24, 32, 64, 96, 128, 192 all cores, 256, 384 all hardware threads");
  CHECK(cpus_for(3, server, Bind::close) == std::vector{0, 2, 4});
  CHECK(cpus_for(9, server, Bind::spread) == std::vector{0, 48, 96, 144, 192, 240, 288, 336, 2});
  CHECK(cpus_for(193, server, Bind::close).back() == 1);
  CHECK(cpus_for(400, server, Bind::close).size() == 384);
  CHECK(cpus_for(2, server, Bind::close, {1, 2}) == std::vector{4, 6});
  CHECK(cpus_for(384, server, Bind::close, {1, 2}).front() == 1);
}

TEST_CASE("a laptop's faster cores are taken first", "[cli]") {
  const Sandbox box;
  box.write("m.xml",
            small_machine(
                "0xfff",
                R"(<cpukind cpuset="0xff"><info name="CoreType" value="IntelAtom"/></cpukind>)"
                R"(<cpukind cpuset="0xf00"><info name="CoreType" value="IntelCore"/></cpukind>)"));
  const cli::Machine laptop = made_up("HWLOC_XMLFILE", box.folder() / "m.xml");
  CHECK(plan_of(laptop, Bind::close) ==
        "1, 2 the performance cores, 4, 6 all cores, 8, 12 all hardware threads");
  for (const Bind how : {Bind::close, Bind::spread})
    CHECK(cpus_for(8, laptop, how) == std::vector{8, 10, 0, 2, 4, 6, 9, 11});
}

TEST_CASE("kinds of core are named and ordered by what tells them apart", "[cli]") {
  const Sandbox box;
  const auto describe = [&](std::string_view trait, std::array<std::string_view, 3> values) {
    std::string kinds;
    for (std::size_t i = 0; const char* cpus : {"0xf0", "0xf", "0xf00"})
      kinds += fmt::format(R"(<cpukind cpuset="{}"><info name="{}" value="{}"/></cpukind>)", cpus,
                           trait, values[i++]);
    box.write("m.xml", small_machine("0xfff", kinds));
    const cli::Machine machine = made_up("HWLOC_XMLFILE", box.folder() / "m.xml");
    return fmt::format("{}; CPUs {}; {}", machine.core_kinds,
                       join(cpus_for(6, machine, Bind::close), " "),
                       name_of_part(cpus_for(4, machine, Bind::close), machine));
  };
  for (const auto types :
       {std::array<std::string_view, 3>{"IntelCore", "IntelLowPower", "IntelAtom"},
        {"AMDPerformance", "AMDLowPower", "AMDEfficiency"}}) {
    CHECK(describe("CoreType", types) ==
          "2 efficiency, 2 low-power, 2 performance; CPUs 4 6 8 10 0 2; the efficiency cores and "
          "above");
  }
  for (const char* clock : {"FrequencyMaxMHz", "FrequencyBaseMHz"}) {
    CHECK(describe(clock, {"5100", "3300", "5100"}) ==
          "2 at 3300 MHz, 4 at 5100 MHz; CPUs 4 6 8 10 0 2; the cores at 5100 MHz and above");
  }
  CHECK(describe("LinuxCapacity", {"1024", "300", "900"})
            .ends_with("CPUs 4 6 8 10 0 2; the cores of capacity 900 and above"));
  CHECK(describe("CoreType", {"IntelCore", "IntelCore", "IntelCore"}).starts_with("all alike"));
}

TEST_CASE("a container's threads stay on its scattered CPUs", "[cli]") {
  const Sandbox box;
  box.write("m.xml", small_machine("0x8c2", ""));
  const cli::Machine container = made_up("HWLOC_XMLFILE", box.folder() / "m.xml");
  CHECK(container.affinity == "1,6-7,11");
  CHECK((container.allowed.cores == 3 && container.whole.cores == 6));
  CHECK(plan_of(container, Bind::close) == "1, 2, 3 all cores, 4 all hardware threads");
  CHECK(cpus_for(9, container, Bind::close) == std::vector{1, 6, 11, 7});
}

}  // namespace ttt::test
