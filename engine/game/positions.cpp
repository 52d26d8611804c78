#include "game/positions.hpp"

#include <cmath>

#include "base/error.hpp"

namespace ttt {

double Positions::numbers_for(const Board& board, Start start) {
  const Shape& shape = board.shape();
  if (!shape.has_gravity() || start.marks == nullptr) return std::pow(3, start.empty_cells);
  const std::span marks(start.marks, shape.cells());
  double numbers = 1;
  for (int column = 0; column < shape.columns(); ++column) {
    const std::optional<int> lowest = shape.lowest_empty_cell(marks, column);
    if (lowest) numbers *= std::ldexp(2, shape.cells_from(*lowest)) - 1;
  }
  return numbers;
}

void Positions::check(const Board& start, std::string_view user, std::string_view advice) {
  if (start.is_over()) return;
  if (numbers_for(start) <= most_numbers) return;
  throw bad_input(
      "{} up to 16 empty cells, or with gravity about 20, as on 5x4; this board has {}{}", user,
      start.empty_count(), advice);
}

Positions::Positions(const Board& start)
    : first_mover_(start.mover()), bits_(start.size().cells(), -1) {
  std::uint32_t unit = 1;  // Of the next stack's digit.
  for (const int bottom : start.legal_moves()) {
    start_.legal |= Cells{1} << cells_.size();
    int height = 0;
    for (std::optional<int> cell = bottom; cell; cell = start.shape().resting_on(*cell)) {
      bits_[*cell] = static_cast<int>(cells_.size());
      cells_.push_back(*cell);
      weights_.push_back(unit << height++);
    }
    unit *= (2U << height) - 1;
  }
  all_ = (Cells{1} << cells_.size()) - 1;
  for (int move = 0; move <= start.empty_count(); ++move) {
    if (start.mover(move) != first_mover_) sides_ |= std::uint64_t{1} << move;
  }
  windows_ = {open_windows(start, first_mover_, bits_),
              open_windows(start, opponent(first_mover_), bits_)};
}

Positions::Node Positions::node_of(Start later) const {
  Node node{.moves = static_cast<int>(cells_.size()) - later.empty_cells};
  for (std::size_t bit = 0; bit < cells_.size(); ++bit) {
    // By arithmetic, since no branch on the marks could be foreseen.
    const auto has = [mark = later.marks[cells_[bit]]](Mark side) { return Cells{mark == side}; };
    node.number += weights_[bit] * (has(first_mover_) + 2 * has(opponent(first_mover_)));
    node.own |= has(later.mover) << bit;
    node.other |= has(opponent(later.mover)) << bit;
  }
  const Cells marked = node.own | node.other;
  node.legal = (start_.legal | marked << 1) & ~marked & all_;
  return node;
}

}  // namespace ttt
