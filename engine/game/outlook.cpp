#include "game/outlook.hpp"

#include <algorithm>
#include <optional>

namespace ttt {
namespace {

// None if the other side has one of its cells.
std::optional<int> empty_cells_for(Mark mark, Window window, const Board& board) {
  int empty = 0;
  for (const Cell cell : window) {
    if (board.at(cell) == opponent(mark)) return std::nullopt;
    if (board.at(cell) == Mark::none) ++empty;
  }
  return empty;
}

// The empty cells of a window, and with gravity those below them.
std::vector<int> cells_to_fill(Window window, const Board& board) {
  std::vector<int> cells;
  for (const Cell own : window) {
    for (std::optional<int> cell = own; cell && board.at(*cell) == Mark::none;
         cell = board.shape().support_of(*cell)) {
      cells.push_back(*cell);
    }
  }
  std::ranges::sort(cells);
  cells.erase(std::unique(cells.begin(), cells.end()), cells.end());
  return cells;
}

// The opponent's moves between the next one and the mover's next after that.
int replies_in_a_row(const Board& board) {
  int replies = 0;
  while (replies + 1 < board.empty_count() && board.mover(replies + 1) != board.mover()) ++replies;
  return replies;
}

// For each cell: whether the opponent can make a line in its turn, once the mover has marked that.
std::vector<bool> allows_line(const Board& board) {
  const int replies = replies_in_a_row(board);
  int threats = 0;  // The windows that the opponent can fill as it is,
  std::vector<int> spoilt(board.marks().size());  // and how many of those each cell is in.
  std::vector<bool> allows(board.marks().size());
  board.shape().for_each_window([&](Window window) {
    const std::optional<int> empty = empty_cells_for(opponent(board.mover()), window, board);
    if (!empty || *empty > replies) return;
    const std::vector<int> cells = cells_to_fill(window, board);
    if (std::ssize(cells) <= replies) {
      ++threats;
      for (const Cell cell : window) ++spoilt[cell];
    } else if (std::ssize(cells) == replies + 1) {  // The mover's own mark may be the last support.
      for (const int cell : cells) {
        if (std::ranges::count(window, cell) == 0) allows[cell] = true;
      }
    }
  });
  for (std::size_t cell = 0; cell < allows.size(); ++cell) {
    if (spoilt[cell] < threats) allows[cell] = true;
  }
  return allows;
}

}  // namespace

std::vector<AtOnce> effects_at_once(const Board& board) {
  const std::vector<bool> is_punished =
      board.turns().is_misere ? std::vector<bool>(board.marks().size()) : allows_line(board);
  std::vector<AtOnce> effects;
  for (const int cell : board.legal_moves()) {
    const Mark winner = board.winner_after(cell);
    if (winner == board.mover()) {
      effects.push_back(AtOnce::wins);
    } else {
      effects.push_back(winner != Mark::none || is_punished[cell] ? AtOnce::loses
                                                                  : AtOnce::nothing);
    }
  }
  return effects;
}

int fewest_moves(const Board& board) {
  std::array lacking{board.empty_count(), board.empty_count()};  // By side, of its nearest line.
  board.shape().for_each_window([&](Window window) {
    for (const Mark mark : {Mark::x, Mark::o}) {
      int& fewest = lacking[side_of(mark)];
      fewest = std::min(fewest, empty_cells_for(mark, window, board).value_or(fewest));
    }
  });
  int moves = 0;
  while (moves < board.empty_count() && std::ranges::min(lacking) > 0) {
    --lacking[side_of(board.mover(moves))];
    ++moves;
  }
  return moves;
}

}  // namespace ttt
