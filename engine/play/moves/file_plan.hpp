#pragma once

#include <array>
#include <cstdint>

#include "game/definition.hpp"
#include "play/moves/strips.hpp"

namespace ttt {

/// A game with players or gravity, laid out as 16 bits for each of its files. With gravity the
/// files may be longer, since few games on a wide board grow so high. Those that do are left out.
struct FilePlan {
  using Bits = std::uint16_t;
  static constexpr int most_places = 16;

  FilePlan(const Rules& rules, const Board& start);

  [[nodiscard]] bool has_aims() const { return players != std::array<Player, 2>(); }

  Strips files;
  int in_a_row;  ///< From 2 to `most_places`.
  int moves;     ///< In a game that fills the board.
  // Side 0 moves first from the start.
  std::array<Player, 2> players;
  std::array<std::array<Bits, Size::longest_side>, 2> marked{};
};

}  // namespace ttt
