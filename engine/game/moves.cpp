#include "game/moves.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/text.hpp"
#include "game/notation.hpp"

namespace ttt {
namespace {

constexpr std::string_view between_moves = " \t\r\n,";
constexpr std::size_t spreadsheet_digits = 15;  // It keeps so many, and makes the others 0.

// Takes up to `most` characters that count from `zero`, as one number. Any that is too large for a
// board comes out as some such number.
int take_number(std::string_view& text, char zero, int first_digit, int base, std::size_t most) {
  int number = 0;
  for (; most > 0 && !text.empty() && text[0] >= zero && text[0] < zero + base; --most) {
    number = std::min(number * base + first_digit + text[0] - zero, 1000);
    text.remove_prefix(1);
  }
  return number;
}

// A column of such moves is a column of numbers to a spreadsheet, and to pandas.
std::string_view without_number_form(std::string_view text) {
  const bool has_point = text.ends_with(".0");
  const std::string_view digits = text.substr(0, text.size() - (has_point ? 2 : 0));
  const bool is_long = digits.size() > spreadsheet_digits && std::ranges::all_of(digits, is_digit);
  const bool has_exponent = is_digit(text.front()) && digits.find('e') != std::string_view::npos;
  if (!has_exponent && !(is_long && (has_point || digits.ends_with('0')))) return digits;
  throw bad_input(
      "the position {} has been taken for a number and rounded, as a spreadsheet does; format the "
      "column as text, and fill it in again",
      quote(text));
}

int take_falling_move(std::string_view& text, const Board& board) {
  const auto [width, height] = board.size();
  if (!is_digit(text.front()))
    throw bad_input("with `gravity` it must be a column, counted from 1 at the left");
  const int column = take_number(text, '0', 0, 10, width <= 9 ? 1 : text.size());
  if (column < 1 || column > width)
    throw bad_input("it is off the {} `board`, whose columns run from 1 to {}",
                    size_text(board.size()), width);
  for (int cell = (height - 1) * width + column - 1; cell >= 0; cell -= width) {
    if (board.at(cell) == Mark::none) return cell;
  }
  throw bad_input("column {} is full", column);
}

int take_placed_move(std::string_view& text, const Board& board) {
  const auto [width, height] = board.size();
  const int column = take_number(text, 'a', 1, 26, text.size());
  if (column == 0 || text.empty() || !is_digit(text.front()))
    throw bad_input("without `gravity` it must be a column letter and a row, such as b2");
  const int row = take_number(text, '0', 0, 10, text.size());
  if (!board.size().contains(column - 1, row - 1))
    throw bad_input("it is off the {} `board`", size_text(board.size()));
  const int cell = (height - row) * width + column - 1;
  if (board.at(cell) != Mark::none) throw bad_input("its cell is already marked");
  return cell;
}

}  // namespace

// Rows with a 0 for an O are still rows, and get that complaint.
bool is_moves(std::string_view text) {
  return std::ranges::any_of(text, is_digit) && text.find('/') == std::string_view::npos;
}

void play_moves(std::string_view text, Board& board) {
  const std::string lower = lower_case(trim(text));
  std::string_view rest = without_number_form(lower);
  for (int move = 1; rest.find_first_not_of(between_moves) != std::string_view::npos; ++move) {
    rest.remove_prefix(rest.find_first_not_of(between_moves));
    try {
      if (board.is_over()) throw bad_input("the game is already over");
      board.play(board.has_gravity() ? take_falling_move(rest, board)
                                     : take_placed_move(rest, board));
    } catch (const Error& error) {
      throw bad_input("move {} of the position {} cannot be made: {}", move, quote(text),
                      error.what());
    }
  }
}

}  // namespace ttt
