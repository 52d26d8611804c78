#pragma once

#include <span>
#include <string>

#include "bench/machine.hpp"

namespace ttt::cli {

/// What hwloc knows of a core. Any of it may be missing.
struct CoreTraits {
  std::string type;  ///< Such as "IntelAtom".
  int capacity = 0;  ///< Linux's figure for its speed.
  int max_mhz = 0;
  int base_mhz = 0;
  int order = -1;  ///< hwloc's own, from the slowest up.
};

/// Sets each CPU's `kind` and `speed`. Kinds are named by the first trait in which they differ.
void sort_into_kinds(std::span<Cpu> cpus, std::span<const CoreTraits> traits);

}  // namespace ttt::cli
