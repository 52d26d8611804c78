#pragma once

#include <mutex>
#include <vector>

#include "play/kernel.hpp"
#include "run/opencl/source.hpp"

namespace ttt::opencl {

/// The kernels for one shape and order of turns. They play from any position. Threads may share
/// one, and their launches then queue up on the device.
class Program {
 public:
  /// In one launch, since the device counts in 32 bits.
  static constexpr double most_games = 4e9;

  static bool plays(const Device& device, const Rules& rules) {
    return !kernels_for(device, rules).empty();
  }
  /// In proportion to the time that games take on any one device.
  static Cost cost(const KernelContext& context, Start start);
  /// The rules that stand for all those which one program plays. It takes the players as data, and
  /// leaves it to the host who wins by a line.
  static Rules key_for(Rules rules);
  /// Takes about a second.
  Program(const Device& device, const Rules& rules);

  /// Plays the open tasks in one launch, and returns their moves. If they all `start_empty`, there
  /// may be a faster kernel.
  double play(const TaskList& list, bool start_empty);

 private:
  struct Kernel {
    cl::Kernel handle;
    KernelPlan plan;
  };

  const Device& device_;
  std::vector<Kernel> kernels_;
  cl::Buffer windows_;   // Only if the shape is no flat grid.
  std::mutex queueing_;  // A kernel holds one set of arguments.
};

}  // namespace ttt::opencl
