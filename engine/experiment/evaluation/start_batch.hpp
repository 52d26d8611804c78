#pragma once

#include <climits>
#include <cstdint>
#include <vector>

#include "base/system/cpus.hpp"
#include "experiment/evaluation/start_reader.hpp"
#include "run/work.hpp"

namespace ttt {

/// The starts of some of an evaluation's tasks, read and checked.
class StartBatch {
 public:
  /// So many tasks take some megabytes.
  static std::size_t most_tasks(const BoardTasks& boards) {
    return 16'000'000 / (boards.cells + sizeof(StartEntry));
  }

  /// Reads on all threads, and throws at the first bad board.
  StartBatch(const BoardTasks& boards, Range tasks, Threads& threads, const Control& control);

  [[nodiscard]] Range tasks() const { return tasks_; }
  /// In all its tasks.
  [[nodiscard]] double games() const {
    return static_cast<double>(census_.starts) * static_cast<double>(boards_.how.games);
  }
  // These two are as `Work` wants them. A task's index is its place in the result.
  [[nodiscard]] Series series(Range some) const;
  void add_to(Range some, TaskList& list) const;

 private:
  struct Census {
    std::size_t starts = 0;
    int fewest_empty_cells = INT_MAX;  // Of the open ones,
    int most_empty_cells = 0;          // and so is this.

    void add(const StartEntry& entry);
    void add(const Census& other);
  };

  Census read(Range some);
  [[nodiscard]] const Mark* marks_of(std::size_t task) const {
    return &marks_[(task - tasks_.first) * boards_.cells];
  }

  const BoardTasks& boards_;
  Range tasks_;
  std::vector<Mark> marks_;  // A board for each task.
  std::vector<StartEntry> entries_;
  Census census_;
};

}  // namespace ttt
