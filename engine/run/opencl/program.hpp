#pragma once

#include <cstdint>
#include <vector>

#include "play/kernel.hpp"
#include "run/opencl/device.hpp"

namespace ttt::opencl {

/// The kernels for one shape of game. They play from any position. For one thread at a time.
class Program {
 public:
  struct Kernel {
    cl::Kernel handle;
    std::uint64_t group;       ///< Threads in a work-group.
    std::uint64_t at_once;     ///< Games that a thread plays side by side.
    std::uint64_t most_games;  ///< For one thread.
  };

  /// In one launch, since the device counts in 32 bits.
  static constexpr double most_games = 4e9;

  /// Whether its kernels know the rules, and enough games fit into the device's local memory.
  static bool plays(const Device& device, const Rules& rules);
  /// In proportion to the time that games take on any one device.
  static Cost cost(const KernelContext& context, Start start);
  /// The rules that stand for all those which one program plays. It takes the players as data.
  static Rules shape_of(Rules rules);
  /// Takes about a second.
  Program(const Device& device, const Rules& rules);

  /// Plays the open tasks in one launch, and returns their moves. If they all `start_empty`, there
  /// may be a faster kernel.
  double play(const TaskList& list, bool start_empty);

 private:
  const Device& device_;
  std::vector<Kernel> kernels_;
};

}  // namespace ttt::opencl
