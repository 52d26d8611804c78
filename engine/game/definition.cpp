#include "game/definition.hpp"

#include "base/error.hpp"
#include "game/moves.hpp"

namespace ttt {
namespace {

// Whether so many cells could be cut into several rows.
bool has_factors(int cells) {
  for (int rows = 2; rows * rows <= cells; ++rows) {
    if (cells % rows == 0) return true;
  }
  return false;
}

// The board of a position that alone gives its size.
Size size_of(const Position& position) {
  if (position.may_lack_cells && position.width != position.height) {
    throw bad_input("the position's marks fill a {} board{}, or set `board` if that is meant",
                    position.size_text(), position.advice());
  }
  if (position.height == 1 && position.layers == 1 && has_factors(position.width)) {
    throw bad_input(
        "the position has only one row; put / between its rows, or set `board` to {} if that is "
        "meant",
        position.size_text());
  }
  if (std::max(position.height, position.layers) > Size::longest_side) {
    throw bad_input("the position has more than {} rows or layers; set `board` to its sides",
                    Size::longest_side);
  }
  Size size{position.width, position.height};
  if (position.layers > 1) size.depths[0] = static_cast<std::uint8_t>(position.layers);
  return size;
}

Size size_of(const Definition& stated) {
  const Position& position = stated.position;
  if (position.marks.empty()) return stated.board.value_or(Size());
  if (!stated.board) return size_of(position);
  if (position.fits(*stated.board)) return *stated.board;
  throw bad_input("the position is {}, but the board is {}{}", position.size_text(),
                  size_text(*stated.board), position.advice());
}

Shape shape_of(const Definition& stated) {
  const Size size = size_of(stated);
  if (stated.lines) {
    if (stated.in_a_row || stated.wrap) {
      throw bad_input("`lines` lists all that wins, so leave out `{}`",
                      stated.wrap ? "wrap" : "in_a_row");
    }
    return {size, stated.lines, stated.gravity};
  }
  if (!stated.in_a_row && size != Size()) {
    throw bad_input(
        "a {} board needs the number in a row that wins: `in_a_row`, or a column in_a_row",
        size_text(size));
  }
  return {size, stated.in_a_row.value_or(Shape().in_a_row()), stated.gravity, stated.wrap};
}

}  // namespace

Rules Definition::rules() const {
  return {shape_of(*this), {turns, misere}, x_player, o_player, rng};
}

void Definition::set_position_on(Board& empty) const {
  if (!position.marks.empty()) empty.set_marks(position.marks);
  if (!position.moves.empty()) play_moves(position.moves, empty);
}

}  // namespace ttt
