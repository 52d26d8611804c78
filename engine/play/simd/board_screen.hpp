#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "game/rules.hpp"

namespace ttt {

/// Passes open and legal positions in a few vector instructions, so that `Board` has to judge only
/// the others. It takes many boards that lie end to end, as one long row of cells.
struct BoardScreen {
  /// By cell, and for a vector more into the next board: all bits are set where something holds.
  using CellMask = std::vector<std::uint8_t>;

  /// The windows that are one another's copies, further along the row of cells.
  struct Pattern {
    std::vector<int> offsets;  ///< From a window's first cell to each of its others.
    CellMask is_first_cell;
  };

  /// None if the windows have too many patterns.
  static std::optional<BoardScreen> of(const Rules& rules);

  [[nodiscard]] std::size_t bytes() const { return (patterns.size() + 3) * needs_support.size(); }

  std::size_t cells = 0;
  int width = 0;
  int in_a_row = 0;  ///< 0 if the windows may differ in length.
  std::vector<Pattern> patterns{};
  CellMask needs_support{};
  std::vector<std::uint16_t> xs_due{};  ///< By the number of marks.
};

}  // namespace ttt
