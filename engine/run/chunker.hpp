#pragma once

#include <memory>
#include <optional>
#include <tuple>
#include <vector>

#include "base/limits.hpp"
#include "play/kernel_set.hpp"
#include "run/runner.hpp"

namespace ttt {

/// What one thread, rank or device plays in one go: part of a large task, or many small ones.
struct Chunk {
  /// Consecutive games of one task.
  struct Part {
    std::size_t task_index = 0;
    Task task;
    bool finishes_task = false;
    std::shared_ptr<const Kernel> kernel{};  ///< For a thread. Null if there are no games.
    Tally tally{};                           ///< For whoever plays it to fill in.
  };

  std::vector<Part> parts;
  double games = 0;
  double seconds = 0;  ///< A guess, for one thread,
  double moves = 0;    ///< and the moves that it counts on.

  void report_to(const Listener& listener) const {
    for (const Part& part : parts) listener.played(part.task_index, part.tally, part.finishes_task);
  }
};

/// How large a chunk may be.
struct ChunkLimits {
  double seconds;  ///< Of one thread's work.
  /// Of the games that are left, so that all finish together. It gives way to `least_seconds`.
  double share;
  double least_seconds;
  std::size_t most_parts = 1 << 16;
  double most_games = most_words;
};

/// Cuts work into chunks, in ascending order. For one thread at a time.
class Chunker {
 public:
  /// Stands in for the kernels' own costs, where another player's differ.
  using CostOf = Cost (*)(const Board& start, double moves);

  Chunker(const Work& work, KernelCache& kernel_cache, CostOf cost_of = nullptr)
      : work_(work), kernel_cache_(kernel_cache), cost_of_(cost_of) {}

  [[nodiscard]] bool is_empty() const { return next_task_ == work_.tasks; }
  Chunk next(const ChunkLimits& limits);

 private:
  KernelSet::Choice choice_for(const Task& task);

  const Work& work_;
  KernelCache& kernel_cache_;
  CostOf cost_of_;
  std::shared_ptr<const KernelSet> kernel_set_;          // The latest,
  std::tuple<const Board*, std::uint64_t, bool> piece_;  // what it was last asked,
  KernelSet::Choice choice_{};                           // and its answer.
  std::size_t next_task_ = 0;
  std::optional<Task> rest_;    // Of the next task, once it is begun.
  std::size_t last_parts_ = 1;  // In the chunk before.
  double games_left_ = work_.games;
};

}  // namespace ttt
