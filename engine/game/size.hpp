#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <string>
#include <string_view>

namespace ttt {

/// Cells are numbered in reading order, layer after layer.
using Cell = std::int16_t;

/// A board's sides. Axis 0 runs along a row, axis 1 down a column, and the others count layers.
struct Size {
  static constexpr int longest_side = 64;
  static constexpr int most_axes = 6;
  static constexpr int most_cells = 4096;

  int width = 3;
  int height = 3;
  std::array<std::uint8_t, most_axes - 2> depths{};  ///< The further sides, and then zeros.

  [[nodiscard]] constexpr int axes() const {
    int count = 2;
    while (count < most_axes && depths[count - 2] != 0) ++count;
    return count;
  }
  [[nodiscard]] constexpr int side(int axis) const {
    if (axis < 2) return axis == 0 ? width : height;
    return depths[axis - 2];
  }
  [[nodiscard]] constexpr int layers() const {
    int count = 1;
    for (int axis = 2; axis < axes(); ++axis) count *= side(axis);
    return count;
  }
  /// Of all layers, as if they were one tall board.
  [[nodiscard]] constexpr int rows() const { return height * layers(); }
  [[nodiscard]] constexpr int cells() const { return width * rows(); }

  auto operator<=>(const Size&) const = default;
};

/// Reads `7x6` or `4x4x4`.
Size parse_size(std::string_view text);
std::string size_text(Size size);

/// Where a cell is, counted from 1 as people count. The rows of all layers count as one tall board.
struct Place {
  int row = 0;
  int column = 0;
};
inline Place place_of(int cell, Size size) {
  return {cell / size.width + 1, cell % size.width + 1};
}
/// "row 2, column 3", or with the row of its own layer "layer 4, row 2, column 3".
std::string place_text(int cell, Size size);

}  // namespace ttt
