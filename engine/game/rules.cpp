#include "game/rules.hpp"

#include <algorithm>

#include "base/limits.hpp"

namespace ttt {

Board Rules::set_up(std::span<const Mark> marks) const {
  Board board(shape, turns);
  if (!marks.empty()) board.set_marks(marks);
  return board;
}

std::uint64_t Rules::words_per_game(int empty_cells) const {
  if (are_plain()) return first_batches[empty_cells].batches;
  return MoveStream::words_per_move * empty_cells;
}

std::uint64_t Rules::most_games(int empty_cells) const {
  return most_words / std::max<std::uint64_t>(words_per_game(empty_cells), 1);
}

}  // namespace ttt
