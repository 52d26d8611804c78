#pragma once

#include <functional>

#include "play/kernel.hpp"

namespace ttt {

/// Consecutive tasks that one kernel can play well.
struct Series {
  const Rules* rules;
  Workload load;  ///< Its games are 0 if none has a move to play.
  Range first;    ///< The games of its first task.
};

/// Tasks to play. They are made on demand, since there may be millions.
struct Work {
  Range tasks;       ///< By their numbers.
  double games = 0;  ///< In all of them.
  Counting counting = Counting::by_move;
  /// The series that some tasks begin with. It is asked by one thread at a time, and describes a
  /// single task exactly.
  std::function<Series(Range tasks)> series;
  /// Adds some tasks with the same rules to a list, but may leave out those that have no games.
  /// Any thread may call it at any time.
  std::function<void(Range tasks, TaskList& list)> add_to;
};

/// A task whose start and rules are kept by someone else.
using TaskAt = std::function<std::pair<const Rules&, Task>(std::size_t number)>;

inline std::pair<const Rules&, Task> task_of(const Job& job, Range range) {
  return {job.game->rules(), {job.game->start.view(), job.seed, range}};
}

/// The work of so many tasks. They are heard of in order, each with its number for an index.
Work work_of(std::size_t tasks, double games, const TaskAt& task_at);
Work work_of(std::size_t tasks, double games, TaskAt&& task_at) = delete;  // It keeps a reference.

}  // namespace ttt
