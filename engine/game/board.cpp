#include "game/board.hpp"

#include <algorithm>
#include <cassert>
#include <set>
#include <utility>

#include "base/error.hpp"

namespace ttt {
namespace {

// Where each cell goes under each turn or reflection that leaves the position and its rules alone.
std::vector<std::vector<int>> symmetries(const Board& board) {
  const auto [width, height] = board.size();
  std::vector<std::vector<int>> kept;
  // Bit 0 mirrors the columns, bit 1 the rows, and bit 2 exchanges the two.
  const int kinds = width == height ? 8 : 4;
  for (int kind = 0; kind < (board.has_gravity() ? 2 : kinds); ++kind) {
    std::vector<int> images;
    bool keeps_marks = true;
    for (int cell = 0; cell < width * height; ++cell) {
      const int column = (kind & 1) != 0 ? width - 1 - cell % width : cell % width;
      const int row = (kind & 2) != 0 ? height - 1 - cell / width : cell / width;
      images.push_back((kind & 4) != 0 ? column * width + row : row * width + column);
      keeps_marks = keeps_marks && board.at(images.back()) == board.at(cell);
    }
    if (keeps_marks) kept.push_back(std::move(images));
  }
  return kept;
}

}  // namespace

Board::Board(Size size, int in_a_row, bool has_gravity)
    : size_(size), in_a_row_(in_a_row), has_gravity_(has_gravity), marks_(size.cells()) {
  if (const int longer = std::max(size.width, size.height); in_a_row < 1 || in_a_row > longer) {
    throw bad_input("{} in a row does not fit a {}x{} board; choose from 1 to {}", in_a_row,
                    size.width, size.height, longer);
  }
}

void Board::set_marks(std::span<const Mark> marks) {
  assert(marks.size() == marks_.size());
  std::ranges::copy(marks, marks_.begin());
  if (std::ranges::max(marks_) > Mark::o) throw bad_input("it holds a value that is no mark");
  const auto xs = std::ranges::count(marks_, Mark::x);
  const auto os = std::ranges::count(marks_, Mark::o);
  if (xs != os && xs != os + 1) {
    throw bad_input(
        "the position has {} X and {} O, but X moves first, so it has as many marks or one more{}",
        xs, os,
        os == xs + 1 ? "; if it is seen from the mover's view or O began, exchange X and O, which "
                       "in an array means turning the signs"
                     : "");
  }
  marked_ = static_cast<int>(xs + os);

  winner_ = Mark::none;
  if (const auto [x_has_line, o_has_line] = have_lines(); x_has_line || o_has_line) {
    if (x_has_line && o_has_line) throw bad_input("both players have a line in the position");
    winner_ = x_has_line ? Mark::x : Mark::o;
    int cell = 0;
    while (cell < size_.cells() && !can_be_last_move(cell)) ++cell;
    if (winner_ == mover() || cell == size_.cells())
      throw bad_input("play went on in the position after {} had won", x_has_line ? 'X' : 'O');
  }

  for (int cell = 0; has_gravity_ && cell + size_.width < size_.cells(); ++cell) {
    // One test and not two, since which cells are marked cannot be foreseen.
    if (static_cast<int>(at(cell) == Mark::none) >=
        static_cast<int>(at(cell + size_.width) == Mark::none))
      continue;
    throw bad_input(
        "the position's mark in row {}, column {} floats above an empty cell; with "
        "`gravity`, marks fall to the last row",
        cell / size_.width + 1, cell % size_.width + 1);
  }
}

bool Board::floats(int cell) const {
  const int below = cell + size_.width;
  return has_gravity_ && below < size_.cells() && at(below) == Mark::none;
}

std::vector<int> Board::legal_moves() const {
  std::vector<int> cells = empty_cells();
  if (!has_gravity_) return cells;
  std::erase_if(cells, [&](int cell) { return floats(cell); });
  std::ranges::sort(cells, {}, [&](int cell) { return cell % size_.width; });
  return cells;
}

std::vector<int> Board::empty_cells() const {
  std::vector<int> cells;
  cells.reserve(empty_count());
  for (int cell = 0; cell < size_.cells(); ++cell) {
    if (at(cell) == Mark::none) cells.push_back(cell);
  }
  return cells;
}

void Board::play(int cell) {
  assert(!is_over() && is_legal(cell));
  winner_ = winner_after(cell);
  marks_[cell] = mover();
  ++marked_;
}

Start Board::view_after(int cell, Mark* room) const {
  std::ranges::copy(marks_, room);
  room[cell] = mover();
  return {room, empty_count() - 1, opponent(mover()), winner_after(cell)};
}

Mark Board::winner_after(int cell) const {
  const int own_marks = marked_ / 2 + 1;
  return own_marks >= in_a_row_ && makes_line(cell, mover()) ? mover() : Mark::none;
}

bool Board::makes_line(int cell, Mark mark) const {
  const int its_column = cell % size_.width;
  const int its_row = cell / size_.width;
  const auto alike_beyond = [&](int columns, int rows) {
    int count = 0;
    int column = its_column + columns;
    int row = its_row + rows;
    while (size_.contains(column, row) && at(row * size_.width + column) == mark) {
      ++count;
      column += columns;
      row += rows;
    }
    return count;
  };
  return std::ranges::any_of(directions, [&](Direction d) {
    return alike_beyond(d.columns, d.rows) + 1 + alike_beyond(-d.columns, -d.rows) >= in_a_row_;
  });
}

// For X and for O. A row at a time, with a bit for each column.
std::array<bool, 2> Board::have_lines() const {
  static_assert(static_cast<int>(Mark::x) == 1 && static_cast<int>(Mark::o) == 2);
  using Both = std::array<std::uint64_t, 2>;  // X's and O's.
  std::array<Both, Size::longest_side> rows;
  for (int row = 0, cell = 0; row < size_.height; ++row) {
    Both bits{};
    for (int column = 0; column < size_.width; ++column) {
      const auto mark = static_cast<unsigned>(at(cell++));
      bits = {2 * bits[0] + mark % 2, 2 * bits[1] + mark / 2};
    }
    rows[row] = bits;
  }
  Both lines{};
  for (int row = 0; row < size_.height; ++row) {
    for (const int side : {0, 1}) {
      const std::uint64_t bits = rows[row][side];
      std::uint64_t along = bits;
      for (int i = 1; i < in_a_row_; ++i) along &= along >> 1;
      lines[side] |= along;
      if (row + in_a_row_ > size_.height) continue;
      std::array ends{bits, bits, bits};
      for (int i = 1; i < in_a_row_; ++i) {
        const std::uint64_t next = rows[row + i][side];
        ends = {ends[0] << 1 & next, ends[1] & next, ends[2] >> 1 & next};
      }
      lines[side] |= ends[0] | ends[1] | ends[2];
    }
  }
  return {lines[0] != 0, lines[1] != 0};
}

// The last move of a legal game made every line there is. With that mark taken back no line is
// left, so the others may have come in any order.
bool Board::can_be_last_move(int cell) {
  if (at(cell) != winner_ || !makes_line(cell, winner_)) return false;
  marks_[cell] = Mark::none;
  const bool leaves_no_line = have_lines() == std::array{false, false};
  marks_[cell] = winner_;
  return leaves_no_line;
}

std::vector<Window> stretches(Size size, int in_a_row) {
  std::vector<Window> all;
  for (const auto [columns, rows] : directions) {
    for (int row = 0; row < size.height; ++row) {
      for (int column = 0; column < size.width; ++column) {
        if (size.contains(column - columns, row - rows)) continue;  // It starts further back.
        Window whole{row * size.width + column, rows * size.width + columns, 1};
        while (size.contains(column + whole.length * columns, row + whole.length * rows))
          ++whole.length;
        if (whole.length >= in_a_row) all.push_back(whole);
      }
    }
  }
  return all;
}

std::vector<Window> windows(Size size, int in_a_row) {
  std::vector<Window> all;
  for (const Window whole : stretches(size, in_a_row)) {
    for (int i = 0; i + in_a_row <= whole.length; ++i)
      all.push_back({whole.cell(i), whole.step, in_a_row});
  }
  return all;
}

std::vector<std::vector<int>> alike_moves(const Board& board) {
  const std::vector<std::vector<int>> all = symmetries(board);
  std::vector<std::vector<int>> groups;
  for (const int cell : board.legal_moves()) {
    std::set<int> images;
    for (const std::vector<int>& symmetry : all) images.insert(symmetry[cell]);
    if (*images.begin() == cell) groups.emplace_back(images.begin(), images.end());
  }
  return groups;
}

std::vector<std::uint32_t> open_windows(const Board& board, Mark mark,
                                        const std::vector<int>& bit_of) {
  std::vector<std::uint32_t> all;
  for (const Window window : windows(board.size(), board.in_a_row())) {
    std::uint32_t empty = 0;
    int i = 0;
    for (; i < window.length && board.at(window.cell(i)) != opponent(mark); ++i)
      empty |= board.at(window.cell(i)) == mark ? 0 : 1U << bit_of[window.cell(i)];
    if (i == window.length) all.push_back(empty);
  }
  return all;
}

}  // namespace ttt
