#include "bench/machine.hpp"

#include <hwloc.h>
#include <sys/utsname.h>

#include <algorithm>
#include <cstdlib>
#include <map>
#include <memory>
#include <set>
#include <span>

#include "base/system/shared_library.hpp"
#include "base/system/subprocess.hpp"
#include "base/text.hpp"

#define HWLOC(function) \
  library_function<decltype(hwloc_##function)>("hwloc_" #function, "hwloc", 15, "hwloc 2")

namespace ttt::cli {
namespace {

static_assert(HWLOC_API_VERSION >> 16 == 2, "the library's name is that of hwloc 2");
static_assert(HWLOC_API_VERSION >= 0x20400, "the kinds of cores need hwloc 2.4");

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

// It stands on the CPU's package, or if there is none on the machine.
std::string inherited_info(hwloc_obj_t cpu, std::string_view name) {
  for (hwloc_obj_t part = cpu; part != nullptr; part = part->parent) {
    std::string value = info({part->infos, part->infos_count}, name);
    if (!value.empty()) return value;
  }
  return "";
}

// Linux gives only numbers for an Arm processor, and lscpu has the table of their names.
std::string model_from_lscpu() {
  constexpr std::string_view key = "Model name:";
  const Transcript lscpu = run_shell("LC_ALL=C exec lscpu");
  for (const std::string_view line : split(lscpu.output, '\n')) {
    if (!trim(line).starts_with(key)) continue;
    const std::string_view name = trim(trim(line).substr(key.size()));
    if (name != "-") return printable(name);
  }
  return "";
}

std::string cpu_model(hwloc_topology_t topology) {
  hwloc_obj_t cpu = objects(topology, HWLOC_OBJ_PU).at(0);
  std::string model = inherited_info(cpu, "CPUModel");
  if (model.empty() && HWLOC(topology_is_thissystem)(topology) != 0) model = model_from_lscpu();
  if (!model.empty()) return model;
  const std::string part = inherited_info(cpu, "CPUPart");
  if (part.empty()) return "unknown";
  return fmt::format("Arm implementer {}, part {}", inherited_info(cpu, "CPUImplementer"), part);
}

Machine::Parts parts_of(hwloc_topology_t topology) {
  const auto count = [&](hwloc_obj_type_t type) {
    return std::max(static_cast<int>(objects(topology, type).size()), 1);
  };
  return {count(HWLOC_OBJ_PACKAGE), count(HWLOC_OBJ_CORE), count(HWLOC_OBJ_PU),
          count(HWLOC_OBJ_NUMANODE)};
}

// What hwloc knows of a core. Any of it may be missing.
struct CoreTraits {
  std::string type;  // Such as "IntelAtom".
  int capacity = 0;  // Linux's figure for its speed.
  int max_mhz = 0;
  int base_mhz = 0;
  int order = -1;  // hwloc's own, from the slowest up.
};

CoreTraits traits_of(hwloc_topology_t topology, const hwloc_obj* unit) {
  int efficiency = -1;
  unsigned size = 0;
  hwloc_info_s* infos = nullptr;
  const int kind = HWLOC(cpukinds_get_by_cpuset)(topology, unit->cpuset, 0);
  HWLOC(cpukinds_get_info)(topology, kind, nullptr, &efficiency, &size, &infos, 0);
  const auto number = [&](std::string_view name) {
    return static_cast<int>(std::strtol(info({infos, size}, name).c_str(), nullptr, 10));
  };
  return {info({infos, size}, "CoreType"), number("LinuxCapacity"), number("FrequencyMaxMHz"),
          number("FrequencyBaseMHz"), efficiency};
}

// How fast a type of core is, and our name for it.
std::pair<int, std::string> core_type(const std::string& type) {
  if (type == "IntelLowPower" || type == "AMDLowPower") return {0, "low-power"};
  if (type == "IntelAtom" || type == "AMDEfficiency") return {1, "efficiency"};
  if (type == "IntelCore" || type == "AMDPerformance") return {2, "performance"};
  return {1, type.empty() ? "unnamed" : type};
}

// Sets each CPU's `kind` and `slowness`. Kinds are named by the first trait in which they differ.
void sort_into_kinds(std::span<Cpu> cpus, std::span<const CoreTraits> traits) {
  const auto differ_in = [&](auto trait) {
    return std::ranges::adjacent_find(traits, std::ranges::not_equal_to(), trait) != traits.end();
  };
  const bool by_type = differ_in(&CoreTraits::type);
  const bool by_capacity = differ_in(&CoreTraits::capacity);
  const auto mhz = differ_in(&CoreTraits::max_mhz) ? &CoreTraits::max_mhz : &CoreTraits::base_mhz;
  const auto name_of = [&](const CoreTraits& core) {
    if (by_type) return core_type(core.type).second;
    return by_capacity ? fmt::format("of capacity {}", core.capacity)
                       : fmt::format("at {} MHz", core.*mhz);
  };
  for (std::size_t i = 0; const CoreTraits& core : traits) {
    cpus[i].kind = name_of(core);
    // hwloc gives up on its order at a type that it does not know, or at two kinds that tie.
    cpus[i++].slowness = {-core_type(core.type).first, -core.capacity, -core.max_mhz,
                          -core.base_mhz, -core.order};
  }
}

std::vector<Cpu> cpus_of(hwloc_topology_t topology) {
  const std::vector<hwloc_obj_t> sockets = objects(topology, HWLOC_OBJ_PACKAGE);
  const std::vector<hwloc_obj_t> nodes = objects(topology, HWLOC_OBJ_NUMANODE);
  auto* const is_set = HWLOC(bitmap_isset);
  std::vector<Cpu> cpus;
  std::vector<CoreTraits> traits;
  for (const hwloc_obj* const unit : objects(topology, HWLOC_OBJ_PU)) {
    const auto place_among = [&](const std::vector<hwloc_obj_t>& parts) {
      const auto holds = [&](hwloc_obj_t part) {
        return is_set(part->cpuset, unit->os_index) != 0;
      };
      return static_cast<int>(std::ranges::find_if(parts, holds) - parts.begin());
    };
    const bool is_in_core = unit->parent->type == HWLOC_OBJ_CORE;
    cpus.push_back({static_cast<int>(unit->os_index), place_among(sockets), place_among(nodes),
                    is_in_core ? static_cast<int>(unit->sibling_rank) : 0});
    traits.push_back(traits_of(topology, unit));
  }
  sort_into_kinds(cpus, traits);
  return cpus;
}

std::string core_kinds(std::span<const Cpu> cpus) {
  std::map<std::string, int> counts;
  for (const Cpu& cpu : cpus) counts[cpu.kind] += cpu.sibling == 0 ? 1 : 0;
  std::vector<std::string> kinds;
  kinds.reserve(counts.size());
  for (const auto& [kind, count] : counts) kinds.push_back(fmt::format("{} {}", count, kind));
  return kinds.size() > 1 ? join(kinds, ", ") : "all alike";
}

using Bitmap = std::shared_ptr<hwloc_bitmap_s>;
Bitmap new_bitmap() { return {HWLOC(bitmap_alloc)(), HWLOC(bitmap_free)}; }

// A container limits them, and so may taskset, on a system that has such a thing.
Bitmap allowed_cpus(hwloc_topology_t topology) {
  Bitmap allowed = new_bitmap();
  if (HWLOC(get_cpubind)(topology, allowed.get(), HWLOC_CPUBIND_THREAD) != 0)
    HWLOC(bitmap_fill)(allowed.get());
  HWLOC(bitmap_and)(allowed.get(), allowed.get(), HWLOC(topology_get_allowed_cpuset)(topology));
  return allowed;
}

// Threads call it in timed runs, so it looks up and allocates nothing.
auto thread_binder(const std::shared_ptr<hwloc_topology>& topology, const Bitmap& allowed,
                   std::span<const Cpu> cpus) {
  std::map<std::optional<int>, Bitmap> sets{{std::nullopt, allowed}};
  for (const Cpu& cpu : cpus)
    HWLOC(bitmap_only)((sets[cpu.number] = new_bitmap()).get(), cpu.number);
  return [topology, sets, set_cpubind = HWLOC(set_cpubind)](std::optional<int> cpu) {
    return set_cpubind(topology.get(), sets.at(cpu).get(), HWLOC_CPUBIND_THREAD) == 0;
  };
}

}  // namespace

Machine describe_machine() {
  const auto check = [](int status) {
    if (status != 0) throw failure("hwloc cannot describe this machine: {}", system_reason());
  };
  hwloc_topology_t topology = nullptr;
  check(HWLOC(topology_init)(&topology));
  const std::shared_ptr<hwloc_topology> owner(topology, HWLOC(topology_destroy));
  check(HWLOC(topology_set_flags)(topology, HWLOC_TOPOLOGY_FLAG_INCLUDE_DISALLOWED));
  check(HWLOC(topology_load)(topology));
  const Machine::Parts whole = parts_of(topology);
  const Bitmap allowed = allowed_cpus(topology);
  check(HWLOC(topology_restrict)(topology, allowed.get(), HWLOC_RESTRICT_FLAG_REMOVE_CPULESS));

  std::string affinity(HWLOC(bitmap_list_snprintf)(nullptr, 0, allowed.get()), ' ');
  HWLOC(bitmap_list_snprintf)(affinity.data(), affinity.size() + 1, allowed.get());
  const std::vector<Cpu> cpus = cpus_of(topology);
  const std::optional<double> quota = cpu_quota();
  utsname system{};
  uname(&system);
  return {.host = printable(std::data(system.nodename)),
          .cpu_model = cpu_model(topology),
          .allowed = parts_of(topology),
          .whole = whole,
          .cpus = cpus,
          .core_kinds = core_kinds(cpus),
          .affinity = affinity,
          .quota = quota,
          .usable_cpus = usable_cpus(quota, static_cast<int>(cpus.size())),
          .kernel = fmt::format("{} {}", std::data(system.sysname), std::data(system.release)),
          .clock = clock_of(cpus.front().number),
          .is_made_up = HWLOC(topology_is_thissystem)(topology) == 0,
          .bind_thread = thread_binder(owner, allowed, cpus)};
}

}  // namespace ttt::cli
