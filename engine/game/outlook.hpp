#pragma once

#include <cstdint>
#include <vector>

#include "game/board.hpp"

// How soon an open position can end.
namespace ttt {

/// What a move does at once, from worst to best. It wins if it ends the game with the mover's win.
/// It loses if it ends the game with the mover's loss, or, without misère, if the opponent can then
/// make a line before the mover moves again.
enum class AtOnce : std::uint8_t { loses, nothing, wins };

/// For each legal move, in their order.
std::vector<AtOnce> effects_at_once(const Board& board);

/// No game from there is shorter.
int fewest_moves(const Board& board);

}  // namespace ttt
