#include "game/positions.hpp"

#include <cmath>

#include "base/error.hpp"

namespace ttt {
namespace {

// Of the stack that stands on a legal move.
int height_from(int cell, const Board& start) {
  return start.has_gravity() ? cell / start.size().width + 1 : 1;
}

}  // namespace

double Positions::numbers_for(const Board& start) {
  double numbers = 1;
  for (const int cell : start.legal_moves()) numbers *= std::ldexp(2, height_from(cell, start)) - 1;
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
    const int height = height_from(bottom, start);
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

Positions::Node Positions::node_of(const Board& board) const {
  Node node = start_;
  const auto turn_to = [&](Mark mark) {
    if (node.side == (mark == first_mover_ ? 0 : 1)) return;
    std::swap(node.own, node.other);
    node.side ^= 1;
  };
  for_each_bit(all_, [&](int bit) {
    if (board.at(cells_[bit]) == Mark::none) return;
    turn_to(board.at(cells_[bit]));
    node = after(node, bit);
  });
  turn_to(board.mover());
  return node;
}

}  // namespace ttt
