#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "game/definition.hpp"
#include "game/tally.hpp"

namespace ttt {

/// How a task's wins are counted. Each is the mask that takes a winning move to its counter.
enum class Counting : std::uint32_t {
  by_move = 0xffffffff,
  by_winner = 1,  ///< The mover's wins are at 1, and the opponent's at 0.
  one_game = 0,   ///< The one counter stays 0 for a draw, or becomes the winning move plus 1.
};

/// Consecutive games of one seed, from one start.
struct Task {
  Start start;
  std::uint64_t seed = 0;
  Range range;
  std::size_t index = 0;  ///< By which its maker knows it.
  // A `TaskList` sets these.
  std::uint64_t* wins = nullptr;
  Counting counting = Counting::by_move;

  /// Games that are never counted so are draws.
  void count_wins(std::size_t move, std::uint64_t games) const {
    wins[move & static_cast<std::uint32_t>(counting)] +=
        counting == Counting::one_game ? games * (move + 1) : games;
  }
  /// If they are counted so.
  [[nodiscard]] std::span<const std::uint64_t> wins_by_move() const {
    return {wins, static_cast<std::size_t>(start.empty_cells + 1)};
  }
  [[nodiscard]] Tally tally() const { return {wins_by_move(), range.size()}; }
  [[nodiscard]] bool has_moves() const { return range.size() > 0 && !start.is_over(); }
};

/// It stands apart from its callers, where g++ -O2 would fill the vector a byte at a time.
std::vector<Mark> empty_marks(std::size_t count);

/// Tasks with the same rules, with their marks and their counters. It takes its memory at once, so
/// that a task costs no allocation.
class TaskList {
 public:
  static constexpr int widest_vector = 64;
  /// So many bytes may be read past the marks of any start: a diagonal window, and a vector.
  static std::size_t padding(const Rules& rules) {
    return rules.in_a_row * (rules.board.width + 1) + widest_vector;
  }

  TaskList() = default;
  TaskList(const Rules& rules, std::size_t capacity, int most_empty_cells, Counting counting);
  TaskList(TaskList&&) = default;  // A copy's tasks would point into the original.
  TaskList& operator=(TaskList&&) = default;

  /// About what a task takes.
  static std::size_t bytes_each(const Rules& rules, int most_empty_cells, Counting counting);

  [[nodiscard]] const Rules& rules() const { return rules_; }
  /// Empty cells, for so many more starts.
  std::span<Mark> new_marks(std::size_t starts = 1) {
    return std::span(marks_).subspan(std::exchange(used_, used_ + starts * cells_),
                                     starts * cells_);
  }
  /// The same start, with new marks.
  Start copy_of(Start start) {
    Mark* const copy = new_marks().data();
    std::copy_n(std::exchange(start.marks, copy), cells_, copy);
    return start;
  }
  /// Its marks must be a list's, for their padding. If it has no moves to play, it is counted at
  /// once.
  [[gnu::always_inline]] void add(Start start, std::uint64_t seed, Range range,
                                  std::size_t index = 0) {
    std::uint64_t* const wins = std::exchange(free_wins_, free_wins_ + counters_each_);
    if (range.size() == 0 || start.is_over()) [[unlikely]]
      return add_over({start, seed, range, index, wins, counting_});
    if (start.empty_cells > most_empty_cells_) throw_changed();
    open_.emplace_back() = {start, seed, range, index, wins, counting_};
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
  [[noreturn]] static void throw_changed();

  Rules rules_;
  std::size_t cells_ = 0;
  int most_empty_cells_ = 0;
  Counting counting_ = Counting::by_move;
  std::size_t counters_each_ = 0;
  std::vector<Mark> marks_;
  std::size_t used_ = 0;  // Of the marks.
  std::vector<std::uint64_t> wins_;
  std::uint64_t* free_wins_ = wins_.data();
  std::vector<Task> open_;
  std::vector<Task> over_;
};

}  // namespace ttt
