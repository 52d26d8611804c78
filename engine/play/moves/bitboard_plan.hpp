#pragma once

#include <array>
#include <cstdint>

#include "game/definition.hpp"

namespace ttt {

/// A game with players or gravity, laid out in 64 bits. Each row has a byte, or with gravity each
/// column, from the bottom up. So legal moves come in the order of their bits. A byte's top bit is
/// never a cell, so that no line wraps round an edge.
struct BitboardPlan {
  using Bits = std::uint64_t;

  /// From a cell to its neighbour: within a byte, and in the three directions across bytes.
  static constexpr std::array<int, 4> steps{1, 7, 8, 9};

  static bool fits(const Rules& rules) {
    const auto [width, height] = rules.board;
    return rules.gravity ? width <= 8 && height <= 7 : width <= 7 && height <= 8;
  }

  BitboardPlan(const Rules& rules, const Board& start);

  [[nodiscard]] bool has_aims() const { return players != std::array<Player, 2>(); }

  int in_a_row;
  int moves;              ///< In a game that fills the board.
  int first_move_to_win;  ///< From 0. Before it, no side has marks enough for a line.
  int cells_per_byte;
  bool has_gravity;
  Bits cells = 0;
  // Side 0 moves first from the start.
  std::array<Player, 2> players;
  std::array<Bits, 2> marked{};
};

}  // namespace ttt
