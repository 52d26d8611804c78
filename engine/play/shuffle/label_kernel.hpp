#pragma once

#include <algorithm>
#include <span>

#include "play/kernel.hpp"
#include "play/shuffle/label_plan.hpp"

namespace ttt {

/// What the kernels share that label every cell with the move that marks it, and then look once for
/// the first line. They play any shape and any turns.
class LabelKernel : public Kernel {
 public:
  /// They wait for tuning, so that a few games on a large board do not pay for its plan.
  static bool knows(const KernelContext& context) { return context.label_plan != nullptr; }

 protected:
  using Kernel::Kernel;

  /// Calls `play` with each task and its plan. Neighbours with one start share that.
  template <class Play>
  void with_plans(std::span<const Task> tasks, const Play& play) const {
    LabelPlan plan;
    const Mark* planned = nullptr;
    for (const Task& task : tasks) {
      const bool is_empty = task.start.empty_cells == empty_.cells;
      if (!is_empty && task.start.marks != planned) {
        plan.lay_out(empty_, task.start);
        planned = task.start.marks;
      }
      play(task, is_empty ? empty_ : plan);
    }
  }

  [[nodiscard]] double planning_ns(const Workload& load) const {
    if (load.starts_empty(context_.rules)) return 0;
    const std::size_t sharers = load.start.marks == nullptr ? 1 : load.tasks;
    return (6.0 * empty_.cells + 4 * empty_.track_slots) / static_cast<double>(sharers);
  }
  /// Of one vector of games, for their first lines.
  [[nodiscard]] double search_ns() const { return 1.2 * empty_.track_slots; }
  /// A guess at how many of the board's windows are still open.
  [[nodiscard]] double open_share(Start start) const {
    return static_cast<double>(start.empty_cells) / empty_.cells;
  }

  const LabelPlan& empty_ = *context_.label_plan;
};

inline int most_empty_cells(std::span<const Task> tasks) {
  int most = 0;
  for (const Task& task : tasks) most = std::max(most, task.start.empty_cells);
  return most;
}

}  // namespace ttt
