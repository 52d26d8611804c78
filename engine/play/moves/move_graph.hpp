#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "game/definition.hpp"

namespace ttt {

/// For every position of a very small board, the moves that the mover's policy picks out and where
/// they lead. A game that has ended leads on to itself, so all take equally many steps.
struct MoveGraph {
  /// Leads to a position, by naming the edges that leave it: `picks` edges from `first` on for the
  /// moves that the policy picks out, and after those `legal` edges for all its moves. The three
  /// share 32 bits, so that one look-up fetches them.
  using Edge = std::uint32_t;
  static constexpr int count_bits = 5;
  static constexpr Edge count_mask = (1 << count_bits) - 1;

  static constexpr Edge edge(std::size_t first, int picks, int legal) {
    return static_cast<Edge>(first << 2 * count_bits | legal << count_bits | picks);
  }
  static constexpr std::uint32_t first_of(Edge edge) { return edge >> 2 * count_bits; }
  static constexpr std::uint32_t legal_of(Edge edge) { return edge >> count_bits & count_mask; }
  static constexpr std::uint32_t picks_of(Edge edge) { return edge & count_mask; }
  /// To the game that is won at `move`, or for 0 to a draw.
  static constexpr Edge ending(int move) { return edge(2 * static_cast<std::size_t>(move), 1, 1); }

  MoveGraph(const Rules& rules, const Board& from);

  int moves;                      ///< In a game that fills the board.
  std::array<Player, 2> players;  ///< The side that moves first, and the other.
  std::vector<Edge> edges;        ///< Those of the endings come first.
  Edge start = 0;
};

}  // namespace ttt
