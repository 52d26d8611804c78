#pragma once

#include <array>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "base/system/cpus.hpp"

namespace ttt::cli {

/// A hardware thread, and the parts of the machine that it belongs to.
struct Cpu {
  int number = 0;  ///< The system's.
  int socket = 0;
  int node = 0;
  int sibling = 0;                ///< 0 for the first allowed CPU of its core, 1 for the second.
  std::array<int, 5> slowness{};  ///< It sorts the faster kinds of core first.
  std::string kind{};             ///< Such as "efficiency", "of capacity 512" or "at 3700 MHz".
};

/// The part of a machine that a process may use.
struct Machine {
  struct Parts {
    int sockets = 1;
    int cores = 1;
    int hardware_threads = 1;
    int numa_nodes = 1;
  };

  std::string host;
  std::string cpu_model;
  Parts allowed;
  Parts whole;
  std::vector<Cpu> cpus;   ///< The allowed ones, with neighbours side by side.
  std::string core_kinds;  ///< "all alike", or the count of each.
  std::string affinity;    ///< As taskset writes it: "0-3,8".
  std::optional<double> quota;
  int usable_cpus = 1;
  std::string kernel;       ///< "Linux 6.1.0".
  Clock clock;              ///< Of the first CPU.
  bool is_made_up = false;  ///< hwloc has read it from a description, and binds nothing.
  /// Keeps the calling thread on one CPU, or on any allowed one. False if that is refused.
  std::function<bool(std::optional<int> cpu)> bind_thread;
};

Machine describe_machine();

}  // namespace ttt::cli
