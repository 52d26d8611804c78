#pragma once

#include <memory>
#include <vector>

#include "base/limits.hpp"
#include "run/work.hpp"

namespace ttt {

/// What one thread, rank or device plays in one go: part of a long task, or many short ones.
struct Chunk {
  /// Tasks for one call of a kernel.
  struct Part {
    Range tasks;
    Range games;  ///< The first task begins no earlier, and the last one ends no later.
    const Rules* rules;
    int most_empty_cells;
    std::shared_ptr<const Kernel> kernel;  ///< For a thread. Null if there are no moves to play.
    TaskList list{};
  };

  /// Makes the tasks. That is left to whoever plays them, so that threads do it side by side.
  void fill(const Work& work);
  void report_to(const Listener& listener) const {
    for (const Part& part : parts) listener.played(part.list);
  }

  std::vector<Part> parts{};
  double games = 0;  ///< At most, until it is filled.
  double bytes = 0;
  double seconds = 0;  ///< A guess, for one thread,
  double moves = 0;    ///< and the moves that it counts on.
};

/// How large a chunk may be.
struct ChunkLimits {
  double seconds;  ///< Of one thread's work.
  /// Of the games that are left, so that all finish together. It gives way to `least_seconds`.
  double share;
  double least_seconds;
  double most_bytes = 4e6;
  double most_games = most_words;
};

}  // namespace ttt
