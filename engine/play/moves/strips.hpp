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

/// Of a flat grid.
struct Strips {
  explicit Strips(const Shape& shape)
      : has_gravity(shape.has_gravity()),
        count(has_gravity ? shape.size().width : shape.size().height),
        length(shape.cells() / count),
        first_cell_(has_gravity ? shape.cells() - count : 0),
        strip_step_(has_gravity ? 1 : length),
        place_step_(has_gravity ? -count : 1) {}

  [[nodiscard]] int cell_at(Spot spot) const {
    return first_cell_ + static_cast<int>(spot.strip) * strip_step_ +
           static_cast<int>(spot.place) * place_step_;
  }
  [[nodiscard]] Spot spot_of(std::size_t cell) const {
    return has_gravity ? Spot{cell % count, length - 1 - cell / count}
                       : Spot{cell / length, cell % length};
  }

  /// Whether a strip fits a byte, with a bit to spare, and a byte can count the cells.
  [[nodiscard]] bool fit_bytes() const { return length < 8 && count * length < 256; }

  /// In a lane. With gravity, strips may be longer, since few games on a wide board grow so high.
  static constexpr int most_places = 16;

  bool has_gravity;
  int count;
  int length;

 private:
  int first_cell_;
  int strip_step_;
  int place_step_;
};

}  // namespace ttt
