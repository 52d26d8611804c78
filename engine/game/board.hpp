#pragma once

#include <compare>
#include <cstdint>
#include <span>
#include <vector>

#include "game/shape.hpp"
#include "game/turns.hpp"

namespace ttt {

/// A position from which games are played, as a view of its marks in reading order.
struct Start {
  const Mark* marks = nullptr;
  int empty_cells = 0;
  Mark mover = Mark::x;
  Mark winner = Mark::none;

  [[nodiscard]] bool is_over() const { return winner != Mark::none || empty_cells == 0; }
};

/// The marks on a shape, and the turns that lead on from them.
class Board {
 public:
  /// An empty one. The default is the lab's.
  explicit Board(Shape shape = {}, Turns turns = {});

  /// Replaces the position. Throws unless a legal game reaches it, though with gravity it does not
  /// ask whether the marks can have fallen in turn.
  void set_marks(std::span<const Mark> marks);

  [[nodiscard]] const Shape& shape() const { return shape_; }
  [[nodiscard]] const Turns& turns() const { return turns_; }
  [[nodiscard]] Size size() const { return shape_.size(); }
  [[nodiscard]] Mark at(int cell) const { return marks_[cell]; }
  [[nodiscard]] const std::vector<Mark>& marks() const { return marks_; }
  [[nodiscard]] int marked_count() const { return marked_; }
  [[nodiscard]] int empty_count() const { return shape_.cells() - marked_; }
  [[nodiscard]] std::vector<int> empty_cells() const;
  [[nodiscard]] bool is_empty() const { return marked_ == 0; }

  /// Who makes the next move, or the one that comes so many `later`.
  [[nodiscard]] Mark mover(int later = 0) const { return turns_.mover(marked_ + later); }
  /// Who wins if the `move`-th move from here makes a line. Move 0 is the one that led here.
  [[nodiscard]] Mark winner_at(int move) const { return turns_.winner_at(marked_ + move); }
  [[nodiscard]] Mark winner() const { return winner_; }
  [[nodiscard]] bool is_over() const { return winner_ != Mark::none || empty_count() == 0; }
  /// It lasts until the board changes.
  [[nodiscard]] Start view() const { return view_at(marks_.data()); }
  /// The same, of a copy of its marks.
  [[nodiscard]] Start view_at(const Mark* marks) const {
    return {marks, empty_count(), mover(), winner_};
  }
  /// The position after the legal move to `cell`, whose marks it writes to `room`.
  Start view_after(int cell, Mark* room) const;

  [[nodiscard]] bool is_legal(int cell) const { return at(cell) == Mark::none && !floats(cell); }
  /// In ascending order, or with gravity by their columns.
  [[nodiscard]] std::vector<int> legal_moves() const;
  /// Where a mark would come to rest in a column. None if that is full.
  [[nodiscard]] std::optional<int> lowest_empty_cell(int column) const {
    return shape_.lowest_empty_cell(marks_, column);
  }
  /// Whether `mark` on `cell` is, or would be, part of a line.
  [[nodiscard]] bool makes_line(int cell, Mark mark) const {
    return shape_.makes_line(marks_, cell, mark);
  }
  /// Who wins by the legal move to `cell`, if that makes a line.
  [[nodiscard]] Mark winner_after(int cell) const;
  /// The mover marks `cell`. It must be legal, and the game not over.
  void play(int cell);

  auto operator<=>(const Board&) const = default;

 private:
  [[nodiscard]] bool floats(int cell) const;
  void count_marks();
  void find_winner();
  [[nodiscard]] bool can_be_last_move(int cell, Mark maker);
  void check_nothing_floats() const;

  Shape shape_;
  Turns turns_;
  std::vector<Mark> marks_;
  int marked_ = 0;
  Mark winner_ = Mark::none;
};

/// Who wins by a line at each move from there. At 0 is the winner that it has, if any.
std::vector<Mark> winners_by_move(const Board& start);

/// The legal moves, in groups that a symmetry of the position makes alike.
std::vector<std::vector<int>> alike_moves(const Board& board);

/// For each window that `mark` can still fill, its empty cells as a set, and each set once.
/// `bit_of` numbers the cells.
std::vector<std::uint32_t> open_windows(const Board& board, Mark mark,
                                        const std::vector<int>& bit_of);

}  // namespace ttt
