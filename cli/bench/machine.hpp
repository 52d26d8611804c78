#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/system/cpus.hpp"

namespace ttt::cli {

/// The part of a machine that a process may use.
struct Machine {
  std::string cpu_model;
  int sockets = 1;
  int cores = 1;
  std::string core_kinds;  ///< "all alike", or the count of each.
  int hardware_threads = 1;
  int numa_nodes = 1;
  std::string affinity;  ///< As taskset writes it: "0-3,8".
  std::optional<double> quota;
  int usable_cpus = 1;
  std::string kernel;  ///< "Linux 6.1.0".
  Clock clock;         ///< Of the first CPU.
};

Machine describe_machine();

/// 1, 2, 4, ..., and the counts at which a socket, the cores and the CPUs run out.
std::vector<int> thread_sweep(const Machine& machine);

}  // namespace ttt::cli
