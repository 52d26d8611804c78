#pragma once

#include <cstdint>
#include <vector>

#include "play/task.hpp"

namespace ttt {

/// Passes open and legal positions in a few vector instructions, so that `Board` has to judge only
/// the others. It takes many boards that lie end to end, as one long row of cells.
struct BoardScreen {
  static bool knows(const Rules& rules) {
    return rules.use_only<&Rules::board, &Rules::in_a_row, &Rules::rng, &Rules::x_player,
                          &Rules::o_player, &Rules::gravity>();
  }

  explicit BoardScreen(const Rules& rules) : size(rules.board), in_a_row(rules.in_a_row) {
    for (int i = 0; i < size.cells() + TaskList::widest_vector; ++i) {
      const int column = i % size.width;
      const int row = i / size.width % size.height;
      for (std::size_t way = 0; const auto [columns, rows] : directions) {
        const bool fits =
            size.contains(column + (in_a_row - 1) * columns, row + (in_a_row - 1) * rows);
        starts_window[way++].push_back(fits ? 0xff : 0);
      }
      needs_support.push_back(rules.gravity && row + 1 < size.height ? 0xff : 0);
    }
  }

  Size size;
  int in_a_row;
  // By cell, and for a vector more into the next board: all bits are set where this holds.
  std::array<std::vector<std::uint8_t>, directions.size()> starts_window;
  std::vector<std::uint8_t> needs_support;
};

}  // namespace ttt
