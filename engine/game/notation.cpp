#include "game/notation.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/number.hpp"
#include "base/text.hpp"
#include "game/moves.hpp"

namespace ttt {
namespace {

constexpr Bounds side_bounds{1, Size::longest_side};

std::vector<Mark> parse_row(std::string_view row) {
  std::vector<Mark> marks;
  for (const char c : lower_case(row)) {
    if (is_blank(c) || c == '\r') continue;
    if (c != 'x' && c != 'o' && c != '.') {
      throw bad_input("the position's row {} may hold only X, O and . for an empty cell",
                      quote(row));
    }
    const Mark player = c == 'x' ? Mark::x : Mark::o;
    marks.push_back(c == '.' ? Mark::none : player);
  }
  return marks;
}

void add_row(Position& position, const std::vector<Mark>& row) {
  const int width = static_cast<int>(row.size());
  if (position.size.height > 0 && width != position.size.width) {
    throw bad_input("the position's rows are ragged: row 1 has {} and row {} has {}",
                    plural(position.size.width, "cell"), position.size.height + 1, width);
  }
  position.size = {width, position.size.height + 1};
  if (std::max(width, position.size.height) > Size::longest_side) {
    throw bad_input("the position has more than {} rows or columns", Size::longest_side);
  }
  position.marks.insert(position.marks.end(), row.begin(), row.end());
}

}  // namespace

Size parse_size(std::string_view text) {
  const std::string lower = lower_case(text);
  const std::vector<std::string_view> sides = split(lower, 'x');
  if (sides.size() != 2) {
    throw bad_input("the board {} must be a width and a height, such as 7x6", quote(text));
  }
  return {static_cast<int>(parse_whole(trim(sides[0]), "the board's width", side_bounds)),
          static_cast<int>(parse_whole(trim(sides[1]), "the board's height", side_bounds))};
}

int parse_in_a_row(std::string_view text) {
  return static_cast<int>(parse_whole(text, "the number in a row", side_bounds));
}

Position parse_position(std::string_view text) {
  if (is_moves(text)) return {.moves = std::string(text)};
  Position position;
  for (const std::string_view line : split(text, '\n')) {
    if (line.find_first_not_of(" \t\r") == std::string_view::npos) continue;
    for (const std::string_view row : split(line, '/')) add_row(position, parse_row(row));
  }
  if (position.marks.empty()) throw bad_input("the position has no cells; write it as X../.O./...");
  return position;
}

Place place_of(int cell, Size size) { return {cell / size.width + 1, cell % size.width + 1}; }

char symbol(Mark mark) {
  if (mark == Mark::none) return '.';
  return mark == Mark::x ? 'X' : 'O';
}

std::string size_text(Size size) { return fmt::format("{}x{}", size.width, size.height); }

std::string position_text(const Position& position) {
  std::string text = position.moves;
  for (int cell = 0; const Mark mark : position.marks) {
    if (cell++ % position.size.width == 0 && !text.empty()) text += '/';
    text += symbol(mark);
  }
  return text;
}

std::string draw(const Board& board) {
  std::string text;
  for (int cell = 0; cell < board.size().cells(); ++cell) {
    text += symbol(board.at(cell));
    text += (cell + 1) % board.size().width == 0 ? '\n' : ' ';
  }
  return text;
}

}  // namespace ttt
