#include "bench/core_kinds.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <set>

namespace ttt::cli {
namespace {

// How fast a type of core is, and our name for it.
std::pair<int, std::string> core_type(const std::string& type) {
  if (type == "IntelLowPower" || type == "AMDLowPower") return {0, "low-power"};
  if (type == "IntelAtom" || type == "AMDEfficiency") return {1, "efficiency"};
  if (type == "IntelCore" || type == "AMDPerformance") return {2, "performance"};
  return {1, type.empty() ? "unnamed" : type};
}

}  // namespace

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
  // hwloc gives up on its order at a type that it does not know, or at two kinds that tie.
  const auto speed_of = [](const CoreTraits& core) {
    return std::array{core_type(core.type).first, core.capacity, core.max_mhz, core.base_mhz,
                      core.order};
  };
  std::set<std::array<int, 5>> speeds;
  for (const CoreTraits& core : traits) speeds.insert(speed_of(core));
  for (std::size_t i = 0; i < cpus.size(); ++i) {
    cpus[i].kind = name_of(traits[i]);
    cpus[i].speed =
        static_cast<int>(std::distance(speeds.begin(), speeds.find(speed_of(traits[i]))));
  }
}

}  // namespace ttt::cli
