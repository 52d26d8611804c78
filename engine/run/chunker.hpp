#pragma once

#include <optional>

#include "play/kernel_set.hpp"
#include "run/chunk_builder.hpp"

namespace ttt {

/// Goes through work in ascending order, chooses kernels, and hands it out in chunks. Short tasks
/// are gathered, and long ones are cut. For one thread at a time.
class Chunker {
 public:
  /// Stands in for the kernels' own costs, where a device plays.
  using CostOf = Cost (*)(const KernelContext& context, Start start);

  Chunker(const Work& work, KernelCache& kernel_cache, CostOf cost_of = nullptr)
      : work_(work), kernel_cache_(kernel_cache), cost_of_(cost_of) {}

  [[nodiscard]] bool is_empty() const { return series_.tasks.first == work_.tasks.end; }
  Chunk next(const ChunkLimits& limits);

 private:
  /// What is left of a series.
  struct SeriesLeft {
    Range tasks;
    std::uint64_t games_each = 0;  ///< At most.
    std::shared_ptr<const KernelSet> kernels{};
    Assignment assignment{};
    bool share_start = false;
    bool are_long = false;
  };

  /// What is left of a long task.
  struct TaskLeft {
    Range games;
    Assignment assignment;
  };

  [[nodiscard]] SeriesLeft next_series(const ChunkLimits& limits) const;
  [[nodiscard]] TaskLeft next_long_task() const;
  [[nodiscard]] Assignment assign(const Rules& rules, const Workload& load,
                                  const std::shared_ptr<const KernelSet>& kernels) const;
  /// False if the rest of the task is for the next chunk.
  bool cut_long_task(ChunkBuilder& builder);

  const Work& work_;
  KernelCache& kernel_cache_;
  CostOf cost_of_;
  double games_left_ = work_.games;
  SeriesLeft series_{.tasks = {work_.tasks.first, work_.tasks.first}};
  std::optional<TaskLeft> long_task_;  // The first of that series, once it is begun.
};

}  // namespace ttt
