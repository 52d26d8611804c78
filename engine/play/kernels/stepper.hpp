#pragma once

#include <cstdint>
#include <vector>

#include "game/board.hpp"
#include "play/tally.hpp"
#include "random/stream.hpp"

namespace ttt {

/// A scalar kernel that stops at a game's last move and then takes its moves back. Its cost follows
/// the game's length and not the board's size, so it suits short games on large boards.
class Stepper {
 public:
  /// The game must not be over.
  explicit Stepper(const Board& start);

  [[nodiscard]] Tally play(const Stream& stream, Range range) const;

 private:
  [[nodiscard]] bool is_in_line(const Mark* cell) const;

  int in_a_row_;
  int row_step_;
  Mark mover_;
  std::vector<Batch> batches_;
  std::vector<Mark> marks_;          // With empty cells all round, so that no line needs bounds.
  std::vector<std::uint16_t> deck_;  // Indices into marks_.
};

}  // namespace ttt
