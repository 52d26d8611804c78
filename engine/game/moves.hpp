#pragma once

#include <string>
#include <string_view>

#include "game/board.hpp"

// Moves as people write them. The layers count as one tall board, with the first on top.
namespace ttt {

/// Makes moves such as "4453" or "h8 i9". Throws, with its number, at one that is bad.
void play_moves(std::string_view text, Board& board);

/// "a" for the leftmost column, and "aa" after "z".
std::string column_letters(int column);
/// "e1", or with gravity "4". Throws if the cell is off the board.
std::string name_of_move(const Shape& shape, int cell);

}  // namespace ttt
