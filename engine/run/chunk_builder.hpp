#pragma once

#include <memory>

#include "run/chunk.hpp"

namespace ttt {

/// The kernel that is chosen for some tasks, and what each of them will take.
struct Assignment {
  const Rules* rules = nullptr;
  std::shared_ptr<const Kernel> kernel{};  ///< Null for a device, or if there are no moves to play.
  Cost cost{.game_ns = 1};
  int most_empty_cells = 0;
  double bytes_each = 0;
  double moves_each_game = 0;
};

/// Fills one chunk up to its limits. It always takes something, so that the work goes on.
class ChunkBuilder {
 public:
  ChunkBuilder(const ChunkLimits& limits, double games_left)
      : limits_(limits), fair_games_(games_left * limits.share) {}

  [[nodiscard]] bool has_room() const;
  /// Takes the first of some short tasks, each with up to so many games. Returns how many.
  std::size_t gather(const Assignment& assignment, Range tasks, std::uint64_t games_each);
  /// Takes the first of a long task's games. Returns how many, or 0 to leave it to the next chunk.
  std::uint64_t cut(const Assignment& assignment, std::size_t task, Range games);

  Chunk finish() && { return std::move(chunk_); }

 private:
  [[nodiscard]] double games_that_fit(double seconds_each) const;
  void add(const Assignment& assignment, Range tasks, std::uint64_t games_each, Range bounds);

  ChunkLimits limits_;
  double fair_games_;
  Chunk chunk_;
};

}  // namespace ttt
