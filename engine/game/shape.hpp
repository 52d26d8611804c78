#pragma once

#include <array>
#include <compare>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "game/grid.hpp"
#include "game/line_list.hpp"
#include "ttt/game.hpp"

namespace ttt {

/// A set of cells that wins. Once it is all one player's, it is a line.
using Window = std::span<const Cell>;

/// The cells of a board, the windows and paths through them, where a mark falls, and the
/// symmetries. It builds no tables, since a file may hold a thousand boards with ten games each.
class Shape {
 public:
  /// The lab's: 3x3, and three in a row.
  Shape() = default;
  /// Both throw if the lines do not fit the board.
  Shape(Size size, int in_a_row, bool has_gravity = false, bool wraps = false);
  Shape(Size size, LineList lines, bool has_gravity = false);

  [[nodiscard]] Size size() const { return grid_.size; }
  [[nodiscard]] int cells() const { return cells_; }
  /// 0 if the lines are listed.
  [[nodiscard]] int in_a_row() const { return in_a_row_; }
  [[nodiscard]] bool has_gravity() const { return grid_.has_gravity; }
  [[nodiscard]] bool wraps() const { return grid_.wraps; }
  [[nodiscard]] const LineList& listed_lines() const { return listed_; }
  /// Whether it is one layer with edges and straight lines. Some kernels know no other.
  [[nodiscard]] bool is_flat_grid() const {
    return cells_ == grid_.size.width * grid_.size.height && !grid_.wraps && !listed_;
  }

  // Columns are numbered from 0, from left to right and layer after layer.
  [[nodiscard]] int columns() const { return cells_ / grid_.size.height; }
  [[nodiscard]] int column_of(int cell) const;
  /// Where a mark would come to rest in a column. None if that is full.
  [[nodiscard]] std::optional<int> lowest_empty_cell(std::span<const Mark> marks,
                                                     int column) const {
    const int width = size().width;
    const int top = column / width * width * size().height + column % width;
    for (int cell = top + (size().height - 1) * width; cell >= top; cell -= width) {
      if (marks[cell] == Mark::none) return cell;
    }
    return std::nullopt;
  }
  /// The cells of its column from this one up.
  [[nodiscard]] int cells_from(int cell) const { return cell / size().width % size().height + 1; }
  /// The first mark that has an empty cell below it, if there is one.
  [[nodiscard]] std::optional<int> first_floating(std::span<const Mark> marks) const;
  /// The cell that a mark would rest on. None on the floor, or without gravity.
  [[nodiscard]] std::optional<int> support_of(int cell) const;
  /// The cell that rests on this one. None at the top, or without gravity.
  [[nodiscard]] std::optional<int> resting_on(int cell) const;

  /// Whether `mark` on `cell` is, or would be, part of a line.
  [[nodiscard]] bool makes_line(std::span<const Mark> marks, int cell, Mark mark) const;
  /// Whether X has a line, and whether O has.
  [[nodiscard]] std::array<bool, 2> have_lines(std::span<const Mark> marks) const;

  /// Every window is on one of them. On a narrow torus, it may be on several.
  void for_each_path(const std::function<void(Path)>& visit) const;
  void for_each_window(const std::function<void(Window)>& visit) const;

  /// For each cell, the lowest that it is taken to by a symmetry which leaves the marks as they
  /// are.
  [[nodiscard]] std::vector<int> orbits(std::span<const Mark> marks) const;

  auto operator<=>(const Shape&) const = default;

 private:
  Grid grid_;
  int cells_ = grid_.size.cells();
  int in_a_row_ = 3;
  LineList listed_;
};

}  // namespace ttt
