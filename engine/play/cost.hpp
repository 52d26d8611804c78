#pragma once

#include <cstdint>
#include <limits>

#include "game/rules.hpp"

namespace ttt {

/// What a kernel is chosen for: some tasks that are much alike, and have moves to play.
struct Workload {
  /// The one that they share. If theirs differ, it has no marks, and the most empty cells of any.
  Start start;
  std::uint64_t games = 0;  ///< In the longest.
  std::size_t tasks = 1;
  int fewest_empty_cells = start.empty_cells;

  [[nodiscard]] bool starts_empty(const Rules& rules) const {
    return start.marks != nullptr && start.empty_cells == rules.shape.cells();
  }
};

/// A kernel's guess at its own speed, as measured on one x86 core. It steers the choice of kernels
/// and the size of chunks, and so never shows in a tally.
struct Cost {
  static constexpr std::uint64_t whole_job = std::numeric_limits<std::uint64_t>::max();

  double game_ns = 0;
  double task_ns = 0;
  double call_ns = 0;              ///< For all the tasks of a workload together.
  std::uint64_t at_once = 1;       ///< A power of two. Fewer games of a task take as long.
  std::uint64_t fewest_games = 1;  ///< A task that is cut shorter is played well below full speed.

  [[nodiscard]] double seconds(std::uint64_t games, std::size_t tasks = 1) const {
    const std::uint64_t played = (games + at_once - 1) & ~(at_once - 1);
    const double each_ns = task_ns + game_ns * static_cast<double>(played);
    return 1e-9 * (call_ns + each_ns * static_cast<double>(tasks));
  }
};

}  // namespace ttt
