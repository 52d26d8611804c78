#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "run/opencl/device.hpp"
#include "run/remote.hpp"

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

  /// In one launch. The device counts in 32 bits, and has counters for each errand.
  static constexpr double most_games = 4e9;
  static constexpr std::size_t most_errands = 4096;

  /// Whether its kernels know the rules, and enough games fit into the device's local memory.
  static bool plays(const Device& device, const Rules& rules);
  /// Of games with so many moves, in proportion to the time that they take on any one device.
  static Cost cost(const Board& start, double moves);
  /// The rules that stand for all those which one program plays. It takes the players as data.
  static Rules shape_of(Rules rules);
  /// Takes about a second.
  Program(const Device& device, const Rules& rules);

  /// One launch. The errands must all be for one kernel, and have open games to play.
  std::vector<Tally> play(std::span<const Errand> errands);

 private:
  const Device& device_;
  std::vector<Kernel> kernels_;
};

}  // namespace ttt::opencl
