#include "game/positions.hpp"

#include <cmath>

#include "base/error.hpp"

namespace ttt {

double Positions::numbers_for(const Board& board, Start start) {
  if (!board.has_gravity() || start.marks == nullptr) return std::pow(3, start.empty_cells);
  const auto [width, height] = board.size();
  double numbers = 1;
  for (int column = 0; column < width; ++column) {
    double states = 1;
    for (int row = 0; row < height && start.marks[row * width + column] == Mark::none; ++row)
      states = 2 * states + 1;
    numbers *= states;
  }
  return numbers;
}

bool Positions::know(const Rules& rules) {
  return rules.use_only<&Rules::board, &Rules::in_a_row, &Rules::x_player, &Rules::o_player,
                        &Rules::gravity>();
}

void Positions::check(const Rules& rules, const Board& start, std::string_view user,
                      std::string_view advice) {
  if (start.is_over()) return;
  if (!know(rules)) throw bad_input("{} no game with these rules{}", user, advice);
  if (numbers_for(start) <= most_numbers) return;
  throw bad_input(
      "{} up to 16 empty cells, or with gravity about 20, as on 5x4; this board has {}{}", user,
      start.empty_count(), advice);
}

Positions::Positions(const Board& start)
    : first_mover_(start.mover()), bits_(start.size().cells(), -1) {
  std::uint32_t unit = 1;  // Of the next stack's digit.
  for (const int bottom : start.legal_moves()) {
    const int height = start.has_gravity() ? bottom / start.size().width + 1 : 1;
    start_.legal |= Cells{1} << cells_.size();
    for (int level = 0; level < height; ++level) {
      const int cell = bottom - level * start.size().width;
      bits_[cell] = static_cast<int>(cells_.size());
      cells_.push_back(cell);
      weights_.push_back(unit << level);
    }
    unit *= (2U << height) - 1;
  }
  all_ = (Cells{1} << cells_.size()) - 1;
  windows_ = {open_windows(start, first_mover_, bits_),
              open_windows(start, opponent(first_mover_), bits_)};
}

Positions::Node Positions::node_of(Start later) const {
  Node node{.side = later.mover == first_mover_ ? 0 : 1};
  for_each_bit(all_, [&](int bit) {
    const Mark mark = later.marks[cells_[bit]];
    if (mark == Mark::none) return;
    node.number += weights_[bit] << (mark == first_mover_ ? 0 : 1);
    (mark == later.mover ? node.own : node.other) |= Cells{1} << bit;
  });
  const Cells marked = node.own | node.other;
  node.legal = (start_.legal | marked << 1) & ~marked & all_;
  return node;
}

}  // namespace ttt
