#include "run/cpus.hpp"

#include <sched.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <fstream>
#include <string_view>

#include "base/limits.hpp"
#include "base/text.hpp"

namespace ttt {
namespace {

namespace fs = std::filesystem;

bool lists_cpu(std::string_view controllers) {
  return std::ranges::count(split(controllers, ','), "cpu") > 0;
}

// This process's group in the v2 hierarchy, or in v1's for the CPU.
std::optional<fs::path> own_group(const fs::path& root, bool v2) {
  for (const std::string& line : system_lines(root / "proc/self/cgroup")) {
    const std::vector<std::string_view> fields = split(line, ':');
    if (fields.size() >= 3 && (v2 ? fields[1].empty() : lists_cpu(fields[1]))) {
      return line.substr(fields[0].size() + fields[1].size() + 2);
    }
  }
  return std::nullopt;
}

// A group with no limit has "max" or -1 for its quota.
std::optional<double> quota_of(const fs::path& group, bool v2) {
  double quota = 0;
  double period = 0;
  if (v2) {
    std::ifstream(group / "cpu.max") >> quota >> period;
  } else {
    std::ifstream(group / "cpu.cfs_quota_us") >> quota;
    std::ifstream(group / "cpu.cfs_period_us") >> period;
  }
  if (quota <= 0 || period <= 0) return std::nullopt;
  return quota / period;
}

}  // namespace

std::vector<int> allowed_cpus() {
  std::array<cpu_set_t, 16> mask{};  // One set stops at 1024 CPUs.
  if (sched_getaffinity(0, sizeof mask, mask.data()) != 0) return {0};
  std::vector<int> cpus;
  for (std::size_t cpu = 0; cpu < 8 * sizeof mask; ++cpu) {
    if (CPU_ISSET_S(cpu, sizeof mask, mask.data())) cpus.push_back(static_cast<int>(cpu));
  }
  return cpus;
}

std::optional<double> cpu_quota(const fs::path& root) {
  std::optional<double> tightest;
  for (const std::string& line : system_lines(root / "proc/self/mountinfo")) {
    // id parent device top mount-point ... - type source options
    const std::vector<std::string_view> fields = split(line, ' ');
    if (fields.size() < 9) continue;
    const std::string_view type = fields[fields.size() - 3];
    const bool v2 = type == "cgroup2";
    if (!v2 && (type != "cgroup" || !lists_cpu(fields.back()))) continue;

    // A container sees only the groups below `top`. Every group above its own limits it too.
    const fs::path mount = root / fs::path(fields[4]).relative_path();
    fs::path group = own_group(root, v2).value_or("/").lexically_relative(fields[3]);
    for (;; group = group.parent_path()) {
      const std::optional<double> quota = quota_of(mount / group, v2);
      if (quota && (!tightest || quota < tightest)) tightest = quota;
      if (group.empty()) break;
    }
  }
  return tightest;
}

int usable_cpus(const fs::path& root) {
  const double quota = std::ceil(cpu_quota(root).value_or(most_threads));
  return static_cast<int>(
      std::min({static_cast<double>(allowed_cpus().size()), quota, double{most_threads}}));
}

std::vector<std::string> system_lines(const fs::path& path) {
  std::vector<std::string> lines;
  std::ifstream file(path);
  for (std::string line; std::getline(file, line);) lines.push_back(line);
  return lines;
}

}  // namespace ttt
