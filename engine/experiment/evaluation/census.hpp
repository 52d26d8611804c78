#pragma once

#include <climits>

#include "base/system/cpus.hpp"
#include "experiment/evaluation/board_tasks.hpp"

namespace ttt {

/// What there is to play in some tasks.
struct Census {
  std::size_t starts = 0;
  int fewest_empty_cells = INT_MAX;  ///< Of the open ones,
  int most_empty_cells = 0;          ///< and so is this.

  void add(Start start);
  void add(const Census& other);
};

/// Checks every board, on all threads. It throws at the first bad one.
Census take_census(const BoardTasks& boards, Threads& threads, const Control& control);

}  // namespace ttt
