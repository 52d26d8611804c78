// What ttt/internal.hpp says of variants and their boards.

#include <algorithm>

#include "base/error.hpp"
#include "base/number.hpp"
#include "game/variant.hpp"
#include "ttt/internal.hpp"

namespace ttt {
namespace {

std::vector<int> array_shape_of(Size size) {
  std::vector<int> shape;
  for (int axis = size.axes() - 1; axis >= 0; --axis) shape.push_back(size.side(axis));
  return shape;
}

}  // namespace

AttributeValue value_of(const Game& game, std::string_view name) {
  const Attribute& attribute = attribute_named(name);
  std::string text = game->text_of(attribute);
  if (text.empty()) return {};
  if (attribute.type == Attribute::Type::flag) return parse_yes_or_no(text, name);
  if (attribute.type == Attribute::Type::number) return parse_whole(text, name);
  return text;
}

std::vector<int> array_shape(const Game& game) { return array_shape_of(game->start.size()); }

std::vector<int> array_shape_of_board(std::string_view board) {
  return array_shape_of(parse_size(board));
}

std::span<const Mark> start_marks(const Game& game) { return game->start.marks(); }

std::vector<Mark> movers(const Game& game) {
  std::vector<Mark> all(game->start.empty_count());
  for (int move = 0; Mark & mover : all) mover = game->start.mover(move++);
  return all;
}

Game empty_game(const Attributes& attributes) {
  const Definition stated = read_attributes(attributes);
  if (stated.position != Position()) {
    throw bad_input("the boards stand in for `position`; leave it out");
  }
  return stated_game(stated);
}

BoardArray read_positions(const Attributes& game, std::size_t positions,
                          const std::function<std::string(std::size_t)>& position_at) {
  Definition stated = read_attributes(game);
  Size first = stated.board.value_or(Size());
  std::vector<Mark> marks;
  for (std::size_t i = 0; i < positions; ++i) {
    const std::string text = position_at(i);
    try {
      stated.position = text.empty() ? Position() : parse_position(text);
      Board start = stated.rules().set_up();
      stated.set_position_on(start);
      if (i == 0) {
        first = start.size();
        marks.reserve(positions * first.cells());
      }
      if (start.size() != first) {
        throw bad_input("it is {}, but the first is {}", size_text(start.size()), size_text(first));
      }
      marks.insert(marks.end(), start.marks().begin(), start.marks().end());
    } catch (const Error& error) {
      throw bad_input("boards[{}]: {}", i, error.what());
    }
  }
  return {array_shape_of(first), std::move(marks)};
}

}  // namespace ttt
