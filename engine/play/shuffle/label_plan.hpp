#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "play/task.hpp"

namespace ttt {

/// A batch, cut into two runs of moves whose products each fit 16 bits.
struct Deal {
  struct Run {
    std::uint16_t moves = 0;
    std::uint16_t product = 1;
  };

  /// Of a game with so many empty cells.
  Deal(int first_move, int cells);

  Batch batch;
  Run first{};
  Run second{};
};

/// What the kernels that label cells need to know of a start. They keep one label per slot: a slot
/// for each empty cell, in deck order, and then the three fixed slots below.
struct LabelPlan {
  static constexpr int most_bit_sliced_cells = 64;
  /// A label must hold the move numbers, two for marks already there, and "never".
  static constexpr int most_byte_cells = 253;

  /// Plans for another open start on `board`, in the memory that it has. Two or more in a row must
  /// be needed to win.
  void lay_out(const Board& board, std::span<const Window> stretches, Start start);

  [[nodiscard]] int movers_slot() const { return cells; }
  [[nodiscard]] int opponents_slot() const { return cells + 1; }
  [[nodiscard]] int gap_slot() const { return cells + 2; }

  int cells = 0;    ///< Empty ones.
  int pairs = 0;    ///< Pairs of neighbours in a winning line.
  int horizon = 0;  ///< The moves that are played at first. Most games end by then.
  std::vector<Deal> deals;
  /// The slots along every stretch in which someone can still get a line, with a gap after each.
  /// Gaps fill it up to one more than a multiple of `pairs`.
  std::vector<std::uint16_t> track;
};

/// Its answer lasts until the next.
using PlanFor = std::function<const LabelPlan&(Start)>;

inline int most_empty_cells(std::span<const Task> tasks) {
  int most = 0;
  for (const Task& task : tasks) most = std::max(most, task.start.empty_cells);
  return most;
}

}  // namespace ttt
