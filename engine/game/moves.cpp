#include "game/moves.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/text.hpp"

namespace ttt {
namespace {

constexpr std::string_view between_moves = " \t\r\n,";
constexpr std::size_t spreadsheet_digits = 15;  // It keeps so many, and makes the others 0.

// Takes up to `most` characters that count from `zero`, as one number. Any that is too large for a
// board comes out as some such number.
int take_number(std::string_view& text, char zero, int first_digit, int base, std::size_t most) {
  int number = 0;
  for (; most > 0 && !text.empty() && text[0] >= zero && text[0] < zero + base; --most) {
    number = std::min(number * base + first_digit + text[0] - zero, 10 * Size::most_cells);
    text.remove_prefix(1);
  }
  return number;
}

bool has_only(std::string_view text, std::string_view characters) {
  return text.find_first_not_of(characters) == std::string_view::npos;
}

// A column of moves with gravity is a column of numbers to a spreadsheet, and to pandas.
bool is_rounded(std::string_view digits, bool has_point) {
  const std::size_t e = digits.find('e');
  if (e != std::string_view::npos)
    return e > 0 && has_only(digits.substr(0, e), "0123456789.,") &&
           has_only(digits.substr(e + 1), "0123456789+");
  return digits.size() > spreadsheet_digits && std::ranges::all_of(digits, is_digit) &&
         (has_point || digits.ends_with('0'));
}

// Moves in only two columns cannot be as many as the cells of a wider board.
bool is_board_of_digits(std::string_view text, Size size) {
  return size.width > 2 && has_only(text, "012-.[] \t\r\n,") &&
         std::ranges::count_if(text, is_digit) >= size.cells();
}

// Throws at what other programs write, or make of moves. pandas only adds ".0".
std::string_view bare_moves(std::string_view text, Size size) {
  const bool has_point = text.ends_with(".0");
  const std::string_view moves = text.substr(0, text.size() - (has_point ? 2 : 0));
  if (is_board_of_digits(moves, size)) {
    throw bad_input(
        "the position {} has digits for its cells; write X, O and . for an empty cell, with / "
        "between the rows",
        quote(text));
  }
  if (is_rounded(moves, has_point)) {
    throw bad_input(
        "the position {} has been taken for a number and rounded, as a spreadsheet does; format "
        "the column as text, and fill it in again",
        quote(text));
  }
  if (moves.starts_with("1.")) {
    throw bad_input("the position {} numbers its moves; write the moves alone, without 1. and 2.",
                    quote(text));
  }
  return moves;
}

int take_falling_move(std::string_view& text, const Board& board) {
  const int columns = board.shape().columns();
  if (!is_digit(text.front()))
    throw bad_input("with `gravity` it must be a column, counted from 1 at the left");
  const int column = take_number(text, '0', 0, 10, columns <= 9 ? 1 : text.size());
  if (column < 1 || column > columns)
    throw bad_input("it is off the {} `board`, whose columns run from 1 to {}",
                    size_text(board.size()), columns);
  const std::optional<int> cell = board.lowest_empty_cell(column - 1);
  if (!cell) throw bad_input("column {} is full", column);
  return *cell;
}

int take_placed_move(std::string_view& text, const Board& board) {
  const int width = board.size().width;
  const int rows = board.size().rows();
  const int column = take_number(text, 'a', 1, 26, text.size());
  if (column == 0 || text.empty() || !is_digit(text.front()))
    throw bad_input("without `gravity` it must be a column letter and a row, such as b2");
  const int row = take_number(text, '0', 0, 10, text.size());
  if (column > width || row < 1 || row > rows)
    throw bad_input("it is off the {} `board`", size_text(board.size()));
  const int cell = (rows - row) * width + column - 1;
  if (board.at(cell) != Mark::none) throw bad_input("its cell is already marked");
  return cell;
}

}  // namespace

void play_moves(std::string_view text, Board& board) {
  const std::string lower = lower_case(trim(text));
  std::string_view rest = bare_moves(lower, board.size());
  for (int move = 1; rest.find_first_not_of(between_moves) != std::string_view::npos; ++move) {
    rest.remove_prefix(rest.find_first_not_of(between_moves));
    try {
      if (board.is_over()) throw bad_input("the game is already over");
      board.play(board.shape().has_gravity() ? take_falling_move(rest, board)
                                             : take_placed_move(rest, board));
    } catch (const Error& error) {
      throw bad_input("move {} of the position {} cannot be made: {}", move, quote(text),
                      error.what());
    }
  }
}

// In bijective base 26.
std::string column_letters(int column) {
  std::string letters;
  for (int rest = column + 1; rest > 0; rest = (rest - 1) / 26) {
    letters.insert(letters.begin(), static_cast<char>('a' + (rest - 1) % 26));
  }
  return letters;
}

std::string name_of_move(const Shape& shape, int cell) {
  const Size size = shape.size();
  if (cell < 0 || cell >= shape.cells())
    throw bad_input("cell {} is off the {} board", cell, size_text(size));
  if (shape.has_gravity()) return std::to_string(shape.column_of(cell) + 1);
  return column_letters(cell % size.width) + std::to_string(size.rows() - cell / size.width);
}

}  // namespace ttt
