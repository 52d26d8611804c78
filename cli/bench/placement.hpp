#pragma once

#include <array>
#include <span>
#include <string_view>

#include "bench/machine.hpp"
#include "ttt/engine.hpp"

// Which CPUs a benchmark's threads get, and which numbers of threads mean something on a machine.
namespace ttt::cli {

inline constexpr std::array<std::string_view, 3> bind_names{"close", "spread", "none"};

/// The CPUs for so many threads, in the order in which they are taken. There may be too few.
std::vector<int> cpus_for(int threads, const Machine& machine, Bind how, CpuSharing sharing = {});

/// Binds the threads to `cpus_for` them. Throws, and binds none, if it cannot.
Placement place_threads(Threads& threads, const Machine& machine, Bind how,
                        CpuSharing sharing = {});
/// The same for an engine on this process's threads.
std::vector<Placement> place_engine(const Engine& engine, const Machine& machine, Bind how);

/// "one socket" or the like, if those CPUs are just that part of the machine. Otherwise nothing.
std::string name_of_part(std::span<const int> cpus, const Machine& machine);

/// 1, 2, 4, ..., and the sizes of the parts that have names.
std::vector<int> thread_sweep(const Machine& machine);

}  // namespace ttt::cli
