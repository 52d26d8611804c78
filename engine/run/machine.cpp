#include "run/machine.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "base/text.hpp"

namespace ttt {
namespace {

namespace fs = std::filesystem;

std::string first_line(const fs::path& path) {
  const std::vector<std::string> lines = system_lines(path);
  return lines.empty() ? "" : lines.front();
}

std::string cpu_model(const fs::path& root) {
  const std::vector<std::string> lines = system_lines(root / "proc/cpuinfo");
  const auto value_of = [&](std::string_view key) {
    const auto line =
        std::ranges::find_if(lines, [&](auto& text) { return text.starts_with(key); });
    return line == lines.end() ? "" : printable(trim(line->substr(line->find(':') + 1)));
  };
  if (std::string name = value_of("model name"); !name.empty()) return name;
  if (value_of("CPU part").empty()) return "unknown";
  return fmt::format("Arm implementer {}, part {}", value_of("CPU implementer"),
                     value_of("CPU part"));
}

// Whether a list such as "0-3,8" holds `cpu`.
bool lists(std::string_view list, int cpu) {
  return !list.empty() && std::ranges::any_of(split(list, ','), [&](std::string_view span) {
    const std::vector<std::string_view> ends = split(span, '-');
    return std::stoi(std::string(ends.front())) <= cpu &&
           cpu <= std::stoi(std::string(ends.back()));
  });
}

std::string list_text(const std::vector<int>& cpus) {
  std::string text;
  for (std::size_t first = 0, last = 0; first < cpus.size(); first = ++last) {
    while (last + 1 < cpus.size() && cpus[last + 1] == cpus[last] + 1) ++last;
    text += fmt::format("{}{}", text.empty() ? "" : ",", cpus[first]);
    if (last > first) text += fmt::format("-{}", cpus[last]);
  }
  return text;
}

// Intel names its hybrid cores. Arm gives each a capacity.
std::string core_kind(const fs::path& root, const fs::path& cpu_folder, int cpu) {
  if (lists(first_line(root / "sys/devices/cpu_core/cpus"), cpu)) return "performance";
  if (lists(first_line(root / "sys/devices/cpu_atom/cpus"), cpu)) return "efficiency";
  return "of capacity " + first_line(cpu_folder / "cpu_capacity");
}

std::string kinds_text(const std::map<std::string, std::string>& kind_of_core) {
  std::map<std::string, int> counts;
  for (const auto& [core, kind] : kind_of_core) ++counts[kind];
  if (counts.size() == 1) return "all alike";
  std::string text;
  for (const auto& [kind, count] : counts) {
    text += fmt::format("{}{} {}", text.empty() ? "" : ", ", count, kind);
  }
  return text;
}

std::string numa_node(const fs::path& cpu_folder) {
  std::error_code absent;
  for (const fs::directory_entry& entry : fs::directory_iterator(cpu_folder, absent)) {
    if (std::string name = entry.path().filename(); name.starts_with("node")) return name;
  }
  return "";
}

}  // namespace

Machine describe_machine(const std::vector<int>& cpus, const fs::path& root) {
  std::set<std::string> sockets;
  std::set<std::string> nodes;
  std::map<std::string, std::string> kind_of_core;
  for (const int cpu : cpus) {
    const fs::path folder = root / fmt::format("sys/devices/system/cpu/cpu{}", cpu);
    const std::string siblings = first_line(folder / "topology/thread_siblings_list");
    kind_of_core[siblings.empty() ? std::to_string(cpu) : siblings] = core_kind(root, folder, cpu);
    sockets.insert(first_line(folder / "topology/physical_package_id"));
    nodes.insert(numa_node(folder));
  }
  return {.cpu_model = cpu_model(root),
          .sockets = static_cast<int>(sockets.size()),
          .cores = static_cast<int>(kind_of_core.size()),
          .core_kinds = kinds_text(kind_of_core),
          .hardware_threads = static_cast<int>(cpus.size()),
          .numa_nodes = static_cast<int>(nodes.size()),
          .affinity = list_text(cpus),
          .quota = cpu_quota(root),
          .usable_cpus = usable_cpus(root)};
}

std::vector<int> thread_sweep(const Machine& machine) {
  std::set<int> counts{machine.cores / machine.sockets, machine.cores, machine.usable_cpus};
  for (int count = 1; count < machine.usable_cpus; count *= 2) counts.insert(count);
  return {counts.lower_bound(1), counts.upper_bound(machine.usable_cpus)};
}

}  // namespace ttt
