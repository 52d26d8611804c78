#pragma once

#include <string_view>

#include "game/board.hpp"

// A position as the moves so far: "4453" in Connect Four, or "h8 i9" in gomoku.
namespace ttt {

/// Whether a position is written as moves, and not as rows of marks.
bool is_moves(std::string_view text);

/// Throws, with the move's number, at one that cannot be read or made.
void play_moves(std::string_view text, Board& board);

}  // namespace ttt
