#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "game/board.hpp"

// Boards and positions as people write them.
namespace ttt {

/// Marks on a grid, not yet checked against any rules. Or else the moves that lead to them, which
/// mean nothing without rules.
struct Position {
  Size size{0, 0};
  std::vector<Mark> marks{};
  std::string moves{};
  bool may_lack_cells = false;  ///< Its rows had blanks but no dot, so blanks may have meant cells.

  /// What to add to a complaint about its size.
  [[nodiscard]] std::string_view advice() const;
  auto operator<=>(const Position&) const = default;
};

/// Reads `WxH`.
Size parse_size(std::string_view text);
int parse_in_a_row(std::string_view text);
/// Reads `X../.O./...` in either letter case, or rows as `draw` writes them. Moves are only kept.
Position parse_position(std::string_view text);

/// Makes moves such as "4453" or "h8 i9". Throws, with its number, at one that is bad.
void play_moves(std::string_view text, Board& board);

/// Where a cell is, counted from 1 as people count.
struct Place {
  int row = 0;
  int column = 0;
};
Place place_of(int cell, Size size);

char symbol(Mark mark);
std::string size_text(Size size);
/// `X../.O./...`.
std::string position_text(const Position& position);
/// One line per row, as the lab draws them: `X . O`.
std::string draw(const Board& board);

}  // namespace ttt
