#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "game/board.hpp"

// Positions as people write them.
namespace ttt {

/// Marks in rows, not yet checked against any rules. Or else the moves that lead to them, which
/// mean nothing without rules.
struct Position {
  int width = 0;
  int height = 0;  ///< Of each layer.
  int layers = 0;  ///< As it was written. A board may cut a single one into several.
  std::vector<Mark> marks{};
  std::string moves{};
  bool may_lack_cells = false;  ///< Its rows had blanks but no dot, so blanks may have meant cells.

  /// Whether its rows fill that board, and any layers that it was written in are the board's.
  [[nodiscard]] bool fits(Size board) const;
  /// "3x3", or "4x4x4".
  [[nodiscard]] std::string size_text() const;
  /// What to add to a complaint about its size.
  [[nodiscard]] std::string_view advice() const;
  auto operator<=>(const Position&) const = default;
};

/// Reads `X../.O./...` in either letter case, or rows as `draw` writes them. Two slashes or an
/// empty line part the layers. Moves are only kept.
Position parse_position(std::string_view text);

char symbol(Mark mark);
/// `X../.O./...`, or `X./..//../.O`.
std::string position_text(const Board& board);
/// One line per row, as the lab draws them: `X . O`. An empty line parts the layers.
std::string draw(const Board& board);

}  // namespace ttt
