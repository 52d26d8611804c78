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
  Counting counting{};
  /// The series that some tasks begin with. It is asked by one thread at a time, and describes a
  /// single task exactly.
  std::function<Series(Range tasks)> series;
  /// Adds some tasks with the same rules to a list, but may leave out those that have no games.
  /// Any thread may call it at any time.
  std::function<void(Range tasks, TaskList& list)> add_to;
};

/// Hears of a run, one call at a time but from any thread. To stop the run, throw.
struct Listener {
  /// Tasks that are played. A long one comes in parts, each with its own range. Lists come in
  /// order, so what has been heard is always a prefix of the work.
  std::function<void(const TaskList&)> played;
  /// Called many times a second with the games played so far, whether heard of yet or not.
  std::function<void(double games)> tick = [](double) {};
  std::function<void(const std::string&)> note = [](const std::string&) {};
};

/// Jobs, each with the range of its games that is to be played. They are looked up on demand too.
struct JobList {
  using Entry = std::pair<const Job&, Range>;

  std::size_t size = 0;
  std::function<Entry(std::size_t)> at;
};

/// A task for each job. They are heard of in order, each with its job's number for an index.
Work work_of(const JobList& jobs, double games);
Work work_of(JobList&& jobs, double games) = delete;  // It keeps a reference.

}  // namespace ttt
