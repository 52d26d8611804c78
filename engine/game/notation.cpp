#include "game/notation.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/number.hpp"
#include "base/text.hpp"

namespace ttt {
namespace {

constexpr Bounds side_bounds{1, Size::longest_side};

void add_row(Position& position, std::string_view row) {
  const std::size_t stranger = row.find_first_not_of("XOxo. \t\r");
  const auto width = static_cast<int>(std::ranges::count_if(
      row.substr(0, stranger), [](char c) { return !is_blank(c) && c != '\r'; }));
  if (std::max(width, position.size.height + 1) > Size::longest_side)
    throw bad_input("the position has more than {} rows or columns", Size::longest_side);
  if (stranger != std::string_view::npos) {
    throw bad_input("the position's row {} may hold only X, O and . for an empty cell",
                    quote(row, stranger));
  }
  if (position.size.height > 0 && width != position.size.width) {
    throw bad_input("the position's rows are ragged: row 1 has {} and row {} has {}{}",
                    plural(position.size.width, "cell"), position.size.height + 1, width,
                    position.advice());
  }
  position.size = {width, position.size.height + 1};
  for (const char c : row) {
    if (c == '.') position.marks.push_back(Mark::none);
    if (c == 'X' || c == 'x') position.marks.push_back(Mark::x);
    if (c == 'O' || c == 'o') position.marks.push_back(Mark::o);
  }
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
  // Rows with a 0 for an O are still rows, and get that complaint.
  if (std::ranges::any_of(text, is_digit) && text.find('/') == std::string_view::npos)
    return {.moves = std::string(text)};
  Position position{.may_lack_cells = std::ranges::any_of(text, is_blank) &&
                                      text.find('.') == std::string_view::npos};
  const std::vector<std::string_view> lines = split(text, '\n');
  const std::size_t longest = std::ranges::max(lines, {}, &std::string_view::size).size();
  for (const std::string_view line : lines) {
    const bool may_be_empty_row = position.may_lack_cells && line.size() == longest;
    if (!may_be_empty_row && line.find_first_not_of(" \t\r") == std::string_view::npos) continue;
    for (const std::string_view row : split(line, '/')) add_row(position, row);
  }
  if (position.marks.empty()) throw bad_input("the position has no cells; write it as X../.O./...");
  return position;
}

std::string_view Position::advice() const {
  return may_lack_cells ? "; blanks are passed over, so write an empty cell as a dot" : "";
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
