#pragma once

#include <cstddef>

#include "game/shape.hpp"

namespace ttt {

/// A cell as the kernels with bit masks see it. Strips are the rows, or with gravity the columns
/// from the bottom up, so that legal moves come in the order of their strips and then their places.
struct Spot {
  std::size_t strip;
  std::size_t place;
};

struct Strips {
  explicit Strips(const Shape& shape)
      : has_gravity(shape.has_gravity()),
        count(has_gravity ? shape.columns() : shape.size().rows()),
        length(shape.cells() / count),
        width(shape.size().width),
        first_cell_(has_gravity ? shape.cells() - count : 0),
        strip_step_(has_gravity ? 1 : length),
        place_step_(has_gravity ? -count : 1) {}

  /// With gravity, only on a board of one layer.
  [[nodiscard]] int cell_at(Spot spot) const {
    return first_cell_ + static_cast<int>(spot.strip) * strip_step_ +
           static_cast<int>(spot.place) * place_step_;
  }
  [[nodiscard]] Spot spot_of(std::size_t cell) const {
    const std::size_t row = cell / width;
    const std::size_t column = cell % width;
    if (!has_gravity) return {row, column};
    return {row / length * width + column, length - 1 - row % length};
  }

  bool has_gravity;
  int count;
  int length;
  int width;  ///< Of the board.

 private:
  int first_cell_;
  int strip_step_;
  int place_step_;
};

}  // namespace ttt
