#pragma once

#include <array>
#include <compare>
#include <span>
#include <vector>

#include "ttt/game.hpp"

namespace ttt {

constexpr Mark opponent(Mark mark) { return mark == Mark::x ? Mark::o : Mark::x; }

struct Size {
  static constexpr int longest_side = 64;

  int width = 3;
  int height = 3;

  [[nodiscard]] constexpr int cells() const { return width * height; }
  [[nodiscard]] constexpr bool contains(int column, int row) const {
    return column >= 0 && column < width && row >= 0 && row < height;
  }
  auto operator<=>(const Size&) const = default;
};

struct Direction {
  int columns;
  int rows;
};

/// Along a row, a column and the two diagonals.
inline constexpr std::array<Direction, 4> directions{{{1, 0}, {0, 1}, {1, 1}, {-1, 1}}};

/// A position from which games are played, as a view of its marks in reading order.
struct Start {
  const Mark* marks = nullptr;
  int empty_cells = 0;
  Mark mover = Mark::x;
  Mark winner = Mark::none;

  [[nodiscard]] bool is_over() const { return winner != Mark::none || empty_cells == 0; }
  /// Who makes the `move`-th move from here. Move 0 is the one that led here.
  [[nodiscard]] Mark mover_at(std::size_t move) const {
    return move % 2 == 1 ? mover : opponent(mover);
  }
};

/// A position, and the rules that lead on from it. Cells are numbered in reading order.
class Board {
 public:
  /// The lab's board: 3x3, three in a row, empty.
  Board() : Board({}, 3) {}
  /// With gravity, marks fall to the last row.
  Board(Size size, int in_a_row, bool has_gravity = false);

  /// Replaces the position. Throws unless a legal game reaches it, though with gravity it does not
  /// ask whether the marks can have fallen in turn.
  void set_marks(std::span<const Mark> marks);

  [[nodiscard]] Size size() const { return size_; }
  [[nodiscard]] int in_a_row() const { return in_a_row_; }
  [[nodiscard]] bool has_gravity() const { return has_gravity_; }
  [[nodiscard]] Mark at(int cell) const { return marks_[cell]; }
  [[nodiscard]] const std::vector<Mark>& marks() const { return marks_; }
  [[nodiscard]] int empty_count() const { return size_.cells() - marked_; }
  [[nodiscard]] std::vector<int> empty_cells() const;
  [[nodiscard]] bool is_empty() const { return marked_ == 0; }

  [[nodiscard]] Mark mover() const { return marked_ % 2 == 0 ? Mark::x : Mark::o; }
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
  /// In ascending order, or with gravity from left to right.
  [[nodiscard]] std::vector<int> legal_moves() const;
  /// Whether `mark` on `cell` is, or would be, part of a line.
  [[nodiscard]] bool makes_line(int cell, Mark mark) const;
  /// The mover marks `cell`. It must be legal, and the game not over.
  void play(int cell);

  auto operator<=>(const Board&) const = default;

 private:
  [[nodiscard]] Mark winner_after(int cell) const;
  [[nodiscard]] bool floats(int cell) const;
  [[nodiscard]] std::array<bool, 2> have_lines() const;
  [[nodiscard]] bool can_be_last_move(int cell);

  Size size_;
  int in_a_row_;
  bool has_gravity_;
  std::vector<Mark> marks_;
  int marked_ = 0;
  Mark winner_ = Mark::none;
};

/// Cells side by side. Whoever marks all of one with `in_a_row` cells has a line.
struct Window {
  int first;
  int step;
  int length;

  [[nodiscard]] constexpr int cell(int i) const { return first + i * step; }
};

/// The whole rows, columns and diagonals that are long enough for a line.
std::vector<Window> stretches(Size size, int in_a_row);
/// Every window of a board: line by line, and in order along each line.
std::vector<Window> windows(Size size, int in_a_row);

/// The legal moves, in groups that a turn or a reflection of the position makes alike.
std::vector<std::vector<int>> alike_moves(const Board& board);

/// For each window that `mark` can still fill, its empty cells as a set. `bit_of` numbers the
/// cells.
std::vector<std::uint32_t> open_windows(const Board& board, Mark mark,
                                        const std::vector<int>& bit_of);

}  // namespace ttt
