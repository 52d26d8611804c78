#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "base/limits.hpp"
#include "play/kernel_set.hpp"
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

/// Cuts work into chunks, in ascending order. For one thread at a time.
class Chunker {
 public:
  /// Stands in for the kernels' own costs, where a device plays.
  using CostOf = Cost (*)(const KernelContext& context, Start start);

  Chunker(const Work& work, KernelCache& kernel_cache, CostOf cost_of = nullptr)
      : work_(work), kernel_cache_(kernel_cache), cost_of_(cost_of) {}

  [[nodiscard]] bool is_empty() const { return next_task_ == work_.tasks.end; }
  Chunk next(const ChunkLimits& limits);

 private:
  [[nodiscard]] double bytes_each(Start start) const {
    return static_cast<double>(
        TaskList::bytes_each(*series_.rules, start.empty_cells, work_.counting));
  }
  void look_ahead(const ChunkLimits& limits);
  void choose_kernel(const Workload& load);
  void add_to(Chunk& chunk, std::size_t tasks, std::uint64_t games, Range bounds);

  const Work& work_;
  KernelCache& kernel_cache_;
  CostOf cost_of_;
  double games_left_ = work_.games;
  std::size_t next_task_ = work_.tasks.first;
  // Of the next task:
  Series series_{};
  std::size_t series_end_ = next_task_;
  bool is_long_ = false;       // Its series is taken a task at a time, and those may be cut.
  std::optional<Range> rest_;  // What is left of it then.
  std::shared_ptr<const KernelSet> kernels_;
  KernelChoice choice_;
  Start chosen_for_;  // Its marks may be gone.
};

}  // namespace ttt
