#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "play/kernel.hpp"

namespace ttt {

/// A batch, cut into two runs of moves whose products each fit 16 bits.
struct Deal {
  struct Run {
    std::uint16_t moves = 0;
    std::uint16_t product = 1;
  };

  /// Of a game with so many empty cells.
  Deal(int first_move, int cells);

  Batch batch;
  Run first{};
  Run second{};
};

/// What the kernels that label cells need to know of a start. They keep one label per slot: a slot
/// for each empty cell, in deck order, and then the three fixed slots below.
struct LabelPlan {
  /// A label must hold the move numbers, two for marks already there, and "never".
  static constexpr int most_byte_cells = 253;

  /// Plans for another open start on `board`, in the memory that it has. Two or more in a row must
  /// be needed to win.
  void lay_out(const Board& board, std::span<const Window> stretches, Start start);

  [[nodiscard]] int movers_slot() const { return cells; }
  [[nodiscard]] int opponents_slot() const { return cells + 1; }
  [[nodiscard]] int gap_slot() const { return cells + 2; }

  int cells = 0;  ///< Empty ones.
  int pairs = 0;  ///< Pairs of neighbours in a winning line.
  std::vector<Deal> deals;
  /// The slots along every stretch in which someone can still get a line, with a gap after each.
  /// Gaps fill it up to one more than a multiple of `pairs`.
  std::vector<std::uint16_t> track;
};

/// What those kernels share. Each labels every cell with the move that marks it, and then looks
/// once for the first line.
class LabelKernel : public Kernel {
 public:
  /// They wait for tuning, so that a few games on a large board do not pay for its plan.
  static bool knows(const KernelContext& context) {
    return context.rules.use_only<&Rules::board, &Rules::in_a_row>() &&
           context.rules.in_a_row > 1 && !context.lengths.empty();
  }

 protected:
  LabelKernel(const KernelContext& context, std::string_view called) : Kernel(context, called) {
    empty_.lay_out(context.empty, stretches_, context.empty.view());
  }

  /// Calls `play` with each task and its plan. Neighbours with one start share that.
  template <class Play>
  void with_plans(std::span<const Task> tasks, const Play& play) const {
    LabelPlan plan;
    for (const Mark* planned = nullptr; const Task& task : tasks) {
      const bool is_empty = task.start.empty_cells == empty_.cells;
      if (!is_empty && std::exchange(planned, task.start.marks) != task.start.marks)
        plan.lay_out(context_.empty, stretches_, task.start);
      play(task, is_empty ? empty_ : plan);
    }
  }
  [[nodiscard]] double planning_ns(const Workload& load) const {
    if (load.starts_empty(context_.rules)) return 0;
    return 22.0 * empty_.cells / static_cast<double>(load.start.marks == nullptr ? 1 : load.tasks);
  }
  /// Of one vector of games, for their first lines.
  [[nodiscard]] double search_ns() const { return 1.5 * static_cast<double>(empty_.track.size()); }
  /// A guess at how many of the board's windows are still open.
  [[nodiscard]] double open_share(Start start) const {
    return static_cast<double>(start.empty_cells) / empty_.cells;
  }

  const std::vector<Window> stretches_ = stretches(context_.rules.board, context_.rules.in_a_row);
  LabelPlan empty_;
};

inline int most_empty_cells(std::span<const Task> tasks) {
  int most = 0;
  for (const Task& task : tasks) most = std::max(most, task.start.empty_cells);
  return most;
}

}  // namespace ttt
