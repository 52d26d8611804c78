#include "experiment/evaluation/start_reader.hpp"

#include <algorithm>
#include <array>
#include <cstring>

#include "base/error.hpp"
#include "game/job.hpp"

namespace ttt {
namespace {

constexpr std::size_t most_at_once = 128;  // Boards, for the screen.

// A user's reader need only fill in the marks.
void clear(std::span<Mark> marks) { std::memset(marks.data(), 0, marks.size()); }

}  // namespace

inline StartEntry StartReader::entry_for(Start start, int cell) const {
  if (boards_.may_be_refused) [[unlikely]]
    check_job_from(start);
  return {true, static_cast<Cell>(cell), static_cast<std::int16_t>(start.empty_cells), start.mover,
          start.winner};
}

void StartReader::read(Range tasks, std::span<Mark> marks, std::span<StartEntry> entries) try {
  const bool each_move = boards_.how.each_move;
  board_ = tasks.first / boards_.slots;
  for (std::size_t first_slot = tasks.first % boards_.slots; !entries.empty(); first_slot = 0) {
    const std::size_t fitting =
        std::clamp<std::size_t>(Size::most_cells / boards_.cells, 1, most_at_once);
    const std::size_t count =
        std::min(entries.size(), each_move ? boards_.slots - first_slot : fitting);
    if (each_move) {
      read_moves(first_slot, marks.first(count * boards_.cells), entries.first(count));
    } else {
      read_boards(marks.first(count * boards_.cells), entries.first(count));
    }
    marks = marks.subspan(count * boards_.cells);
    entries = entries.subspan(count);
  }
} catch (const Error& error) {
  throw Error(error.kind(), fmt::format("boards[{}]: {}", board_, error.what()));
}

void StartReader::read_boards(std::span<Mark> marks, std::span<StartEntry> entries) {
  const std::size_t cells = boards_.cells;
  const Mark* const makers = boards_.context.makers.data();
  std::array<int, most_at_once> counts;
  const std::span empty_cells = std::span(counts).first(entries.size());
  const bool is_read = read_and_screen(marks, empty_cells);
  for (std::size_t i = 0; i < entries.size(); ++i, ++board_) {
    const std::span own = marks.subspan(i * cells, cells);
    if (const int empty = empty_cells[i]; empty > 0) [[likely]] {
      entries[i] = entry_for({own.data(), empty, makers[cells - empty + 1]});
      continue;
    }
    if (!is_read) boards_.read(board_, own);
    entries[i] = entry_for(judged(own).view());
  }
}

// A count is 0 where `Board` has to judge. False if the boards have to be read one by one, to find
// the first bad one.
bool StartReader::read_and_screen(std::span<Mark> room, std::span<int> empty_cells) const {
  std::ranges::fill(empty_cells, 0);
  // The screen looks past the last board, where another thread may be writing. So it gets a copy.
  std::array<Mark, 2 * Size::most_cells + TaskList::widest_vector> copy;
  clear(std::span(copy).first(room.size() + TaskList::padding(boards_.rules)));
  try {
    boards_.read(board_, std::span(copy).first(room.size()));
  } catch (const Error&) {
    return false;
  }
  if (boards_.screen != nullptr)
    boards_.target.count_empty_cells(*boards_.screen, copy.data(), empty_cells);
  std::copy_n(copy.data(), room.size(), room.data());
  return true;
}

// Of one board.
void StartReader::read_moves(std::size_t first_slot, std::span<Mark> marks,
                             std::span<StartEntry> entries) {
  const std::span room = marks.first(boards_.cells);
  boards_.read(board_, room);
  const Board& before = judged(room);
  for (std::size_t i = 0; i < entries.size() && !before.is_over(); ++i) {
    const auto slot = static_cast<int>(first_slot + i);
    const int cell =
        before.shape().has_gravity() ? before.lowest_empty_cell(slot).value_or(-1) : slot;
    if (cell < 0 || before.at(cell) != Mark::none) continue;
    entries[i] = entry_for(before.view_after(cell, &marks[i * boards_.cells]), cell);
  }
  ++board_;
}

const Board& StartReader::judged(std::span<const Mark> marks) {
  if (!judged_) judged_ = boards_.context.empty;
  judged_->set_marks(marks);
  return *judged_;
}

void StartReader::check_job_from(Start start) const {
  check_job({boards_.seeds.of(board_), boards_.how.games,
             game_from(boards_.rules, boards_.context.board_of(start))});
}

}  // namespace ttt
