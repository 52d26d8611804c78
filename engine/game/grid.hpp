#pragma once

#include <array>
#include <compare>
#include <span>

#include "game/size.hpp"

namespace ttt {

/// A cell's place on each axis, from 0, or a step from one cell to another.
using Point = std::array<int, Size::most_axes>;

/// How a board's cells lie in space. It is the part of a `Shape` that has nothing to do with lines.
struct Grid {
  Size size;
  bool has_gravity = false;
  bool wraps = false;

  [[nodiscard]] bool falls_along(int axis) const { return has_gravity && axis == 1; }
  /// With gravity, the floor does not join the top.
  [[nodiscard]] bool wraps_along(int axis) const { return wraps && !falls_along(axis); }

  [[nodiscard]] Point point_of(int cell) const {
    Point point{};
    for (int axis = 0; cell > 0; ++axis) {
      point[axis] = cell % size.side(axis);
      cell /= size.side(axis);
    }
    return point;
  }

  [[nodiscard]] int cell_at(const Point& point) const {
    int cell = 0;
    for (int axis = size.axes() - 1; axis >= 0; --axis) cell = cell * size.side(axis) + point[axis];
    return cell;
  }

  auto operator<=>(const Grid&) const = default;
};

/// Cells in an order in which any so many that follow one another are a window, as in a whole row.
struct Path {
  std::span<const Cell> cells;
  int window_length;
};

}  // namespace ttt
