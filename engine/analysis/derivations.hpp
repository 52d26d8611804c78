#pragma once

#include <cstdint>

#include "game/tally.hpp"

// The two classic ways to the lab's chances. They share no code with the solver or the rules, so
// each checks the others.
namespace ttt {

/// Let both players go on until the board is full, and sort the full boards by their lines.
struct CaseCount {
  std::uint64_t boards = 0;
  std::uint64_t with_x_line = 0;
  std::uint64_t with_o_line = 0;
  std::uint64_t with_both = 0;
  std::uint64_t orders_per_board = 0;
  std::uint64_t o_first = 0;  ///< Orders of a board with both lines in which O's comes first.

  [[nodiscard]] std::uint64_t x_alone() const { return with_x_line - with_both; }
  [[nodiscard]] std::uint64_t o_alone() const { return with_o_line - with_both; }
  [[nodiscard]] std::uint64_t ties() const { return boards - with_x_line - o_alone(); }
  [[nodiscard]] std::uint64_t x_first() const { return orders_per_board - o_first; }
  /// Out of all move orders.
  [[nodiscard]] Counts counts() const;
};

CaseCount count_cases();

/// Plays each of the 9! orders of the cells.
Counts play_all_orders();

}  // namespace ttt
