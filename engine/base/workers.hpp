#pragma once

#include <tbb/global_control.h>
#include <tbb/task_arena.h>

#include "base/limits.hpp"

namespace ttt {

/// Exactly so many oneTBB threads, even if that is more than there are CPUs.
class Workers {
 public:
  explicit Workers(int threads) : arena_(threads) { arena_.initialize(); }

  template <class Action>
  auto execute(const Action& action) {
    return arena_.execute(action);
  }

 private:
  // oneTBB sizes its pool once, by the limit in force then. Threads start only as arenas ask.
  tbb::global_control limit_{tbb::global_control::max_allowed_parallelism, most_threads};
  tbb::task_arena arena_;
};

}  // namespace ttt
