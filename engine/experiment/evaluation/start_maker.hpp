#pragma once

#include <algorithm>
#include <array>
#include <cstring>
#include <optional>

#include "base/error.hpp"
#include "experiment/evaluation/board_tasks.hpp"
#include "game/job.hpp"

namespace ttt {

/// Makes the starts of some tasks, on one thread.
class StartMaker {
 public:
  explicit StartMaker(const BoardTasks& boards) : boards_(boards) {}

  /// `room` has empty cells for a board of each task, and padding. `visit` is called with each
  /// start, the number of its board, and its place in the result.
  template <class Visit>
  void make(Range tasks, Mark* room, const Visit& visit) {
    std::size_t board = tasks.first / boards_.slots;
    const auto add = [&](Start start, std::size_t index) {
      if (boards_.may_be_refused) check_job_from(start, board);
      visit(start, board, index);
    };
    try {
      if (!boards_.how.each_move) return add_boards(board, tasks.end, room, add);
      for (; board * boards_.slots < tasks.end; ++board) add_moves(board, tasks, room, add);
    } catch (const Error& error) {
      throw Error(error.kind(), fmt::format("boards[{}]: {}", board, error.what()));
    }
  }

 private:
  template <class Add>
  void add_boards(std::size_t& board, std::size_t end, Mark* marks, const Add& add) {
    const std::size_t cells = boards_.cells;
    const Mark* const makers = boards_.context.makers.data();
    std::array<int, 128> counts;
    while (board < end) {
      const std::span empty_cells = std::span(counts).first(std::min(counts.size(), end - board));
      const bool is_read = read_and_screen(board, marks, empty_cells);
      for (const int empty : empty_cells) {
        if (empty > 0) [[likely]] {
          add(Start{marks, empty, makers[cells - empty + 1]}, board);
        } else {
          if (!is_read) boards_.read(board, {marks, cells});
          add(judged({marks, cells}).view_at(marks), board);
        }
        marks += cells;
        ++board;
      }
    }
  }

  // A count is 0 where `Board` has to judge. False if the boards have to be read one by one, to
  // find the first bad one.
  bool read_and_screen(std::size_t first, Mark* marks, std::span<int> empty_cells) const {
    const std::span room(marks, empty_cells.size() * boards_.cells);
    std::ranges::fill(empty_cells, 0);
    try {
      boards_.read(first, room);
    } catch (const Error&) {
      clear(room);
      return false;
    }
    if (boards_.screen != nullptr)
      boards_.target.count_empty_cells(*boards_.screen, marks, empty_cells);
    return true;
  }

  template <class Add>
  void add_moves(std::size_t board, Range tasks, Mark*& room, const Add& add) {
    const std::span marks(room, boards_.cells);
    boards_.read(board, marks);
    const Board& before = judged(marks);
    clear(marks);
    if (before.is_over()) return;
    const std::uint64_t first = board * boards_.slots;
    const std::uint64_t end = std::min(tasks.end, first + boards_.slots);
    for (std::uint64_t task = std::max(tasks.first, first); task < end; ++task) {
      const std::optional<int> cell = move_in_slot(before, static_cast<int>(task - first));
      if (!cell) continue;
      add(before.view_after(*cell, room), board * boards_.cells + *cell);
      room += boards_.cells;
    }
  }

  static std::optional<int> move_in_slot(const Board& board, int slot) {
    if (board.shape().has_gravity()) return board.lowest_empty_cell(slot);
    return board.at(slot) == Mark::none ? std::optional(slot) : std::nullopt;
  }

  static void clear(std::span<Mark> marks) { std::memset(marks.data(), 0, marks.size()); }

  const Board& judged(std::span<const Mark> marks) {
    if (!board_) board_ = boards_.context.empty;
    board_->set_marks(marks);
    return *board_;
  }

  [[gnu::noinline]] void check_job_from(Start start, std::size_t board) const {
    check_job({boards_.seeds.of(board), boards_.how.games,
               game_from(boards_.rules, boards_.context.board_of(start))});
  }

  const BoardTasks& boards_;
  std::optional<Board> board_;  // It keeps its memory from one board to the next.
};

/// As `StartMaker::make`. The starts last as long as the room that is returned.
template <class Visit>
std::vector<Mark> look_at(const BoardTasks& boards, Range tasks, const Visit& visit) {
  std::vector<Mark> room =
      empty_marks(tasks.size() * boards.cells + TaskList::padding(boards.rules));
  StartMaker(boards).make(tasks, room.data(), visit);
  return room;
}

}  // namespace ttt
