#pragma once

#include <algorithm>
#include <cassert>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "game/rules.hpp"
#include "game/tally.hpp"

namespace ttt {

/// Consecutive games of one seed, from one start. A kernel tells it at which move each game made
/// its line, counting from 1. Who has won by that is for the turns to say.
struct Task {
  Start start;
  std::uint64_t seed = 0;
  Range range;
  std::size_t index = 0;  ///< By which its maker knows it.
  /// Its counters, which a `TaskList` provides. There is one for each move,
  std::uint64_t* lines = nullptr;
  /// or else one for each side, and then this says who makes each move.
  const Mark* makers = nullptr;
  /// If this is set, it gets each game's last move by the game's number, or 0 for a draw.
  std::uint16_t* endings = nullptr;

  /// Games that are never counted so are draws.
  void count_lines(std::size_t move, std::uint64_t games) const {
    lines[makers == nullptr ? move : side_of(makers[move])] += games;
  }
  /// For a kernel that knows its games one by one.
  void count_game(std::uint64_t game, int moves, bool has_line) const {
    count_lines(moves, has_line ? 1 : 0);
    if (endings != nullptr) [[unlikely]]
      endings[game] = static_cast<std::uint16_t>(has_line ? moves : 0);
  }

  /// If they are counted by move.
  [[nodiscard]] std::span<const std::uint64_t> wins_by_move() const {
    return {lines, static_cast<std::size_t>(start.empty_cells + 1)};
  }
  [[nodiscard]] Tally tally() const { return {wins_by_move(), range.size()}; }
  [[nodiscard]] bool has_moves() const { return range.size() > 0 && !start.is_over(); }
};

/// How the lines of a list's tasks are counted: by move, unless there are `makers`.
struct Counting {
  /// As `KernelContext::makers`. Two counters for each task take far less time than one for each
  /// move.
  std::span<const Mark> makers{};

  [[nodiscard]] std::size_t counters_for(int empty_cells) const {
    return makers.empty() ? empty_cells + 1 : 2;
  }
};

/// It stands apart from its callers, where g++ -O2 would fill the vector a byte at a time.
std::vector<Mark> empty_marks(std::size_t count);

/// Tasks with the same rules, with their marks and their counters. It takes its memory at once, so
/// that a task costs no allocation.
class TaskList {
 public:
  static constexpr int widest_vector = 64;
  /// So many bytes may be read past the marks of any start: another board, and a vector.
  static std::size_t padding(const Rules& rules) { return rules.shape.cells() + widest_vector; }

  TaskList() = default;
  TaskList(const Rules& rules, std::size_t capacity, int most_empty_cells, Counting counting = {});
  TaskList(TaskList&&) = default;  // A copy's tasks would point into the original.
  TaskList& operator=(TaskList&&) = default;

  /// About what a task takes.
  static std::size_t bytes_each(const Rules& rules, int most_empty_cells, Counting counting);

  [[nodiscard]] const Rules& rules() const { return rules_; }
  /// Empty cells, for so many more starts.
  std::span<Mark> new_marks(std::size_t starts = 1) {
    const std::span marks = std::span(marks_).subspan(marks_used_, starts * cells_);
    marks_used_ += marks.size();
    return marks;
  }
  /// The same start, with new marks.
  Start copy_of(Start start) {
    Mark* const copy = new_marks().data();
    std::copy_n(start.marks, cells_, copy);
    start.marks = copy;
    return start;
  }
  /// Its marks must be a list's, for their padding. If it has no moves to play, it is counted at
  /// once.
  [[gnu::always_inline]] void add(Start start, std::uint64_t seed, Range range,
                                  std::size_t index = 0) {
    std::uint64_t* const lines = free_counters_;
    free_counters_ += counters_each_;
    const Mark* const makers =
        counting_.makers.empty() ? nullptr : &counting_.makers[cells_ - start.empty_cells];
    if (range.size() == 0 || start.is_over()) [[unlikely]]
      return add_over({start, seed, range, index, lines, makers});
    assert(counters_each_ >= counting_.counters_for(start.empty_cells));
    open_.emplace_back() = {start, seed, range, index, lines, makers};
  }

  /// Those that have moves to play, in the order in which they were added.
  std::span<Task> open() { return open_; }
  [[nodiscard]] std::span<const Task> open() const { return open_; }
  /// In all its tasks.
  [[nodiscard]] double games() const;
  /// Visits the open tasks, and then the others.
  template <class Visit>
  void for_each(const Visit& visit) const {
    for (const std::vector<Task>* some : {&open_, &over_}) {
      for (const Task& task : *some) visit(task);
    }
  }

 private:
  void add_over(const Task& task);

  Rules rules_;
  std::size_t cells_ = 0;
  Counting counting_;
  std::size_t counters_each_ = 0;
  std::vector<Mark> marks_;
  std::size_t marks_used_ = 0;
  std::vector<std::uint64_t> counters_;
  std::uint64_t* free_counters_ = counters_.data();
  std::vector<Task> open_;
  std::vector<Task> over_;
};

}  // namespace ttt
