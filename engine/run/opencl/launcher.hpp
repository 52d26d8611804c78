#pragma once

#include <map>
#include <mutex>
#include <set>

#include "run/opencl/program.hpp"

namespace ttt::opencl {

/// Launches games on one device. It builds each shape's kernels once, and checks each against the
/// CPU before its first use. Threads may share one.
class Launcher {
 public:
  explicit Launcher(Choice choice) : device_(choice) {}

  [[nodiscard]] const Device& device() const { return device_; }

  struct Launch {
    std::vector<Tally> tallies;  ///< One for each piece.
    double seconds = 0;          ///< Without building and checking.
  };
  Launch play(const Game& game, std::span<const Piece> pieces);

 private:
  struct Shape {
    Shape(const Device& device, const Board& board) : program(device, board) {}

    Program program;
    std::set<std::size_t> checked_kernels;
  };

  void check(Program& program, const Game& game) const;

  Device device_;
  std::mutex mutex_;
  std::map<std::pair<Size, int>, Shape> shapes_;
};

}  // namespace ttt::opencl
