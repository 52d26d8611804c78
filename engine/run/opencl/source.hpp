#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "game/rules.hpp"
#include "run/opencl/device.hpp"

// Which of the kernels in kernels/ play some rules, and what they are told of those.
namespace ttt::opencl {

/// One kernel of a program, and how it likes to be launched.
struct KernelPlan {
  const char* name;
  std::uint64_t group;       ///< The most threads in a work-group.
  std::uint64_t at_once;     ///< Games that a thread plays side by side.
  std::uint64_t most_games;  ///< For one thread.
};

/// The first plays from any position, and the last is the best for the empty board. None unless the
/// kernels know the rules, and enough games fit into the device's local memory.
std::vector<KernelPlan> kernels_for(const Device& device, const Rules& rules);
std::string source_for(const Device& device, const Rules& rules);

/// The kernels' parameter `rules`: for choices.cl, and for windows.cl.
std::vector<cl_uint> players_table(const Rules& rules);
std::vector<cl_uint> windows_table(const Shape& shape);

}  // namespace ttt::opencl
