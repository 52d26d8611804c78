#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "game/board.hpp"
#include "random/stream.hpp"

namespace ttt {

/// A batch, cut into two runs of moves whose products each fit 16 bits.
struct Deal {
  struct Run {
    std::uint16_t moves = 0;
    std::uint16_t product = 1;
  };

  Batch batch;
  Run first{};
  Run second{};
};

/// What the lane kernel and the plane kernel need to know of a start. They keep one label per
/// slot: a slot for each empty cell, in deck order, and then the three fixed slots below.
struct LabelPlan {
  static constexpr int most_plane_cells = 64;
  /// A label must hold the move numbers, two for marks already there, and "never".
  static constexpr int most_byte_cells = 253;

  /// The game must not be over, and must need two or more in a row.
  LabelPlan(const Board& start, std::span<const Window> stretches);

  [[nodiscard]] int movers_slot() const { return cells; }
  [[nodiscard]] int opponents_slot() const { return cells + 1; }
  [[nodiscard]] int gap_slot() const { return cells + 2; }
  /// The `pairs` + 1 slots of every window on the track.
  [[nodiscard]] std::vector<std::uint16_t> windows() const;

  int cells;  ///< Empty ones.
  int pairs;  ///< Pairs of neighbours in a winning line.
  std::vector<Deal> deals;
  /// The slots along every stretch in which someone can still get a line, with a gap after each.
  /// Gaps fill it up to one more than a multiple of `pairs`.
  std::vector<std::uint16_t> track;
};

}  // namespace ttt
