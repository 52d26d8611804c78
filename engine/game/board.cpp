#include "game/board.hpp"

#include <algorithm>
#include <cassert>
#include <map>
#include <utility>

#include "base/error.hpp"

namespace ttt {

Board::Board(Shape shape, Turns turns)
    : shape_(std::move(shape)), turns_(std::move(turns)), marks_(shape_.cells()) {}

void Board::set_marks(std::span<const Mark> marks) {
  assert(marks.size() == marks_.size());
  std::ranges::copy(marks, marks_.begin());
  count_marks();
  find_winner();
  if (shape_.has_gravity()) check_nothing_floats();
}

void Board::count_marks() {
  std::uint16_t xs = 0;  // Narrow, so that a vector holds many.
  std::uint16_t os = 0;
  Mark highest = Mark::none;
  for (const Mark mark : marks_) {
    xs = static_cast<std::uint16_t>(xs + (mark == Mark::x ? 1 : 0));
    os = static_cast<std::uint16_t>(os + (mark == Mark::o ? 1 : 0));
    highest = std::max(highest, mark);
  }
  if (highest > Mark::o) throw bad_input("it holds a value that is no mark");
  marked_ = xs + os;
  const int xs_due = turns_.order.moves_of_x(marked_);
  if (xs == xs_due) return;
  throw bad_input(
      "the position has {} X and {} O, but with the `turns` {:.40} it should have {} X and {} O{}",
      xs, os, turns_.order.text(), xs_due, marked_ - xs_due,
      os == xs_due
          ? "; if it is seen from the mover's view or the other side began, exchange X and "
            "O, which in an array means turning the signs"
          : "");
}

void Board::find_winner() {
  winner_ = Mark::none;
  const auto [x_has_line, o_has_line] = shape_.have_lines(marks_);
  if (!x_has_line && !o_has_line) return;
  if (x_has_line && o_has_line) throw bad_input("both players have a line in the position");
  const Mark maker = x_has_line ? Mark::x : Mark::o;
  for (int cell = 0; maker == mover(-1) && cell < shape_.cells(); ++cell) {
    if (!can_be_last_move(cell, maker)) continue;
    winner_ = turns_.winner_by_line_of(maker);
    return;
  }
  throw bad_input("play went on in the position after {} had {}", x_has_line ? 'X' : 'O',
                  turns_.is_misere ? "lost" : "won");
}

// The last move of a legal game made every line there is. With that mark taken back no line is
// left, so the others may have come in any order.
bool Board::can_be_last_move(int cell, Mark maker) {
  if (at(cell) != maker || !makes_line(cell, maker)) return false;
  marks_[cell] = Mark::none;
  const bool leaves_no_line = shape_.have_lines(marks_) == std::array{false, false};
  marks_[cell] = maker;
  return leaves_no_line;
}

void Board::check_nothing_floats() const {
  const std::optional<int> cell = shape_.first_floating(marks_);
  if (!cell) return;
  throw bad_input(
      "the position's mark in {} floats above an empty cell; with `gravity`, marks fall to the "
      "last row",
      place_text(*cell, size()));
}

bool Board::floats(int cell) const {
  const std::optional<int> support = shape_.support_of(cell);
  return support && at(*support) == Mark::none;
}

std::vector<int> Board::legal_moves() const {
  if (!shape_.has_gravity()) return empty_cells();
  std::vector<int> cells;
  for (int column = 0; column < shape_.columns(); ++column) {
    if (const std::optional<int> cell = lowest_empty_cell(column)) cells.push_back(*cell);
  }
  return cells;
}

std::vector<int> Board::empty_cells() const {
  std::vector<int> cells;
  cells.reserve(empty_count());
  for (int cell = 0; cell < shape_.cells(); ++cell) {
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
  return {room, empty_count() - 1, mover(1), winner_after(cell)};
}

Mark Board::winner_after(int cell) const {
  const int xs = turns_.order.moves_of_x(marked_ + 1);
  const int own_marks = mover() == Mark::x ? xs : marked_ + 1 - xs;
  return own_marks >= shape_.in_a_row() && makes_line(cell, mover()) ? winner_at(1) : Mark::none;
}

std::vector<Mark> winners_by_move(const Board& start) {
  std::vector<Mark> winners{start.winner()};
  for (int move = 1; move <= start.empty_count(); ++move) winners.push_back(start.winner_at(move));
  return winners;
}

std::vector<std::vector<int>> alike_moves(const Board& board) {
  const std::vector<int> orbit_of = board.shape().orbits(board.marks());
  std::vector<std::vector<int>> groups;
  std::map<int, std::size_t> group_of_orbit;
  for (const int cell : board.legal_moves()) {
    const auto [group, is_new] = group_of_orbit.emplace(orbit_of[cell], groups.size());
    if (is_new) groups.emplace_back();
    groups[group->second].push_back(cell);
  }
  return groups;
}

std::vector<std::uint32_t> open_windows(const Board& board, Mark mark,
                                        const std::vector<int>& bit_of) {
  std::vector<std::uint32_t> sets;
  board.shape().for_each_window([&](Window window) {
    std::uint32_t empty = 0;
    for (const Cell cell : window) {
      if (board.at(cell) == opponent(mark)) return;
      if (board.at(cell) == Mark::none) empty |= 1U << bit_of[cell];
    }
    sets.push_back(empty);
  });
  std::ranges::sort(sets);
  sets.erase(std::unique(sets.begin(), sets.end()), sets.end());
  return sets;
}

}  // namespace ttt
