#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

// The CPUs that this process may use. Tests pass a `root` with a mock /proc and /sys below it.
namespace ttt {

/// The numbers of the CPUs in the affinity mask.
std::vector<int> allowed_cpus();

/// The tightest cgroup quota, v1 or v2, in CPUs.
std::optional<double> cpu_quota(const std::filesystem::path& root = "/");

/// As many as affinity and quota allow: the default number of threads.
int usable_cpus(const std::filesystem::path& root = "/");

/// The lines of a file of the kernel's, or none if it cannot be read.
std::vector<std::string> system_lines(const std::filesystem::path& path);

}  // namespace ttt
