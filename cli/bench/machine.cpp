#include "bench/machine.hpp"

#include <hwloc.h>
#include <sys/utsname.h>

#include <algorithm>
#include <map>
#include <memory>
#include <set>
#include <span>

#include "base/system/shared_library.hpp"
#include "base/text.hpp"

#define HWLOC(function) TTT_IMPORT(hwloc(), hwloc_##function)

namespace ttt::cli {
namespace {

static_assert(HWLOC_API_VERSION >> 16 == 2, "the library's name is that of hwloc 2");
static_assert(HWLOC_API_VERSION >= 0x20400, "the kinds of cores need hwloc 2.4");
SharedLibrary hwloc() { return {"hwloc", 15, "hwloc 2"}; }

std::string info(std::span<const hwloc_info_s> infos, std::string_view name) {
  const auto found = std::ranges::find(infos, name, &hwloc_info_s::name);
  return found == infos.end() ? "" : printable(trim(found->value));
}

std::vector<hwloc_obj_t> objects(hwloc_topology_t topology, hwloc_obj_type_t type) {
  std::vector<hwloc_obj_t> all;
  hwloc_obj_t next = HWLOC(get_obj_by_depth)(topology, HWLOC(get_type_depth)(topology, type), 0);
  for (; next != nullptr; next = next->next_cousin) all.push_back(next);
  return all;
}

// It stands on the package, or if there is none on the machine.
std::string cpu_model(hwloc_obj_t part) {
  for (; part != nullptr; part = part->parent) {
    const std::span infos(part->infos, part->infos_count);
    if (!info(infos, "CPUModel").empty()) return info(infos, "CPUModel");
    if (info(infos, "CPUPart").empty()) continue;
    return fmt::format("Arm implementer {}, part {}", info(infos, "CPUImplementer"),
                       info(infos, "CPUPart"));
  }
  return "unknown";
}

// Intel names its hybrid cores. Arm gives each a capacity.
std::string core_kinds(hwloc_topology_t topology, std::span<const hwloc_obj_t> cores) {
  std::map<std::string, int> counts;
  for (const hwloc_obj* const core : cores) {
    unsigned size = 0;
    hwloc_info_s* infos = nullptr;
    const int kind = HWLOC(cpukinds_get_by_cpuset)(topology, core->cpuset, 0);
    HWLOC(cpukinds_get_info)(topology, kind, nullptr, nullptr, &size, &infos, 0);
    const std::string type = info({infos, size}, "CoreType");
    const std::string named = type == "IntelAtom" ? "efficiency" : "performance";
    ++counts[type.empty() ? "of capacity " + info({infos, size}, "LinuxCapacity") : named];
  }
  std::vector<std::string> kinds;
  kinds.reserve(counts.size());
  for (const auto& [kind, count] : counts) kinds.push_back(fmt::format("{} {}", count, kind));
  return kinds.size() > 1 ? join(kinds, ", ") : "all alike";
}

}  // namespace

Machine describe_machine() {
  hwloc_topology_t topology = nullptr;
  if (HWLOC(topology_init)(&topology) != 0) throw std::bad_alloc();
  const std::shared_ptr<hwloc_topology> owner(topology, HWLOC(topology_destroy));
  const std::shared_ptr<hwloc_bitmap_s> allowed(HWLOC(bitmap_alloc)(), HWLOC(bitmap_free));
  if (HWLOC(topology_load)(topology) != 0 ||
      HWLOC(get_cpubind)(topology, allowed.get(), HWLOC_CPUBIND_THREAD) != 0 ||
      HWLOC(topology_restrict)(topology, allowed.get(), HWLOC_RESTRICT_FLAG_REMOVE_CPULESS) != 0) {
    throw failure("hwloc cannot describe this machine: {}", system_reason());
  }
  std::string affinity(HWLOC(bitmap_list_snprintf)(nullptr, 0, allowed.get()), ' ');
  HWLOC(bitmap_list_snprintf)(affinity.data(), affinity.size() + 1, allowed.get());
  const auto count = [&](hwloc_obj_type_t type) {
    return std::max(static_cast<int>(objects(topology, type).size()), 1);
  };
  hwloc_obj_t first_cpu = objects(topology, HWLOC_OBJ_PU).at(0);
  utsname system{};
  uname(&system);
  return {.cpu_model = cpu_model(first_cpu),
          .sockets = count(HWLOC_OBJ_PACKAGE),
          .cores = count(HWLOC_OBJ_CORE),
          .core_kinds = core_kinds(topology, objects(topology, HWLOC_OBJ_CORE)),
          .hardware_threads = count(HWLOC_OBJ_PU),
          .numa_nodes = count(HWLOC_OBJ_NUMANODE),
          .affinity = affinity,
          .quota = cpu_quota(),
          .usable_cpus = usable_cpus(),
          .kernel = fmt::format("{} {}", std::data(system.sysname), std::data(system.release)),
          .clock = clock_of(first_cpu->os_index)};
}

std::vector<int> thread_sweep(const Machine& machine) {
  std::set<int> counts{machine.cores / machine.sockets, machine.cores, machine.usable_cpus};
  for (int count = 1; count < machine.usable_cpus; count *= 2) counts.insert(count);
  return {counts.lower_bound(1), counts.upper_bound(machine.usable_cpus)};
}

}  // namespace ttt::cli
