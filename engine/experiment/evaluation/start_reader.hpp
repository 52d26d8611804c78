#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "experiment/evaluation/board_tasks.hpp"

namespace ttt {

/// What is kept of a task's start beside its marks.
struct StartEntry {
  bool exists = false;  ///< With `each_move`, a slot may have no legal move.
  Cell cell = 0;        ///< The one that is marked then.
  std::int16_t empty_cells = 0;
  Mark mover = Mark::none;
  Mark winner = Mark::none;

  [[nodiscard]] Start start_at(const Mark* marks) const {
    return {marks, empty_cells, mover, winner};
  }
};

/// Reads and checks the starts of tasks, on one thread.
class StartReader {
 public:
  explicit StartReader(const BoardTasks& boards) : boards_(boards) {}

  /// Fills an entry and a board of `marks` for each task. It throws at the first bad board, and
  /// names that.
  void read(Range tasks, std::span<Mark> marks, std::span<StartEntry> entries);

 private:
  void read_boards(std::span<Mark> marks, std::span<StartEntry> entries);
  [[nodiscard]] bool read_and_screen(std::span<Mark> room, std::span<int> empty_cells) const;
  void read_moves(std::size_t first_slot, std::span<Mark> marks, std::span<StartEntry> entries);
  const Board& judged(std::span<const Mark> marks);
  [[nodiscard]] StartEntry entry_for(Start start, int cell = 0) const;
  void check_job_from(Start start) const;

  const BoardTasks& boards_;
  std::size_t board_ = 0;        // The number of the one in hand.
  std::optional<Board> judged_;  // It keeps its memory from one board to the next.
};

}  // namespace ttt
