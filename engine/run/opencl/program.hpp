#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "game/definition.hpp"
#include "game/tally.hpp"
#include "run/opencl/device.hpp"

namespace ttt::opencl {

/// Some games of one seed.
struct Piece {
  std::uint64_t seed = 0;
  Range range;
};

/// The kernels for one shape, which is a board's size and its marks in a row. They play from any
/// position on it. For one thread at a time.
class Program {
 public:
  /// The device counts in 32 bits.
  static constexpr std::uint64_t most_games = 4'000'000'000;

  /// Whether enough games of that shape fit into the device's local memory.
  static bool fits(const Device& device, const Board& shape);
  /// Takes about a second.
  Program(const Device& device, const Board& shape);

  /// Which kernel plays from a position: 0 or 1.
  [[nodiscard]] std::size_t kernel_for(const Board& start) const {
    return start.is_empty() ? kernels_.size() - 1 : 0;
  }
  /// One launch, of at most `most_games` in all. The game must be open, and no piece empty.
  std::vector<Tally> play(const Board& start, std::span<const Piece> pieces);

 private:
  struct Kernel {
    cl::Kernel handle;
    std::uint64_t group;       // Threads in a work-group.
    std::uint64_t at_once;     // Games that a thread plays side by side.
    std::uint64_t most_games;  // For one thread.
  };

  const Device& device_;
  std::vector<Kernel> kernels_;
};

}  // namespace ttt::opencl
