#pragma once

#include <algorithm>
#include <atomic>
#include <memory>
#include <span>
#include <vector>

#include "game/solver.hpp"
#include "play/moves/move_graph.hpp"
#include "play/shuffle/label_plan.hpp"
#include "play/window_counts.hpp"

namespace ttt {

/// What an engine has learnt about positions, for the kernels of all rules to share.
struct PositionCaches {
  Solvers solvers;
  MoveGraphs move_graphs;
};

/// What kernels are prepared for, and the tables that they share. It outlives them.
struct KernelContext {
  KernelContext(Rules its_rules, PositionCaches& its_caches);

  /// Takes in a sample of games from the empty board, and builds what only many games repay.
  void tune(const Tally& sample);
  [[nodiscard]] bool is_tuned() const { return !lengths.empty(); }
  /// Of its tables.
  [[nodiscard]] std::size_t bytes() const;

  /// Who makes each move from there, until the board is full.
  [[nodiscard]] std::span<const Mark> movers_from(Start start) const {
    return std::span(makers).last(start.empty_cells);
  }
  /// A guess at a game's length. It errs on the long side, so that chunks err on the short side.
  [[nodiscard]] double moves(Start start) const {
    return std::min<double>(mean_length, start.empty_cells);
  }
  [[nodiscard]] Board board_of(Start start) const {
    return rules.set_up({start.marks, empty.marks().size()});
  }

  /// Whether one solver, that of the empty board, serves all starts.
  [[nodiscard]] bool shares_solver() const { return empty_numbers <= Positions::most_numbers; }
  /// Null unless a player searches.
  [[nodiscard]] std::shared_ptr<const Solver> solver_for(Start start) const;
  /// What its search adds to a task.
  [[nodiscard]] double search_ns(Start start) const;

  Rules rules;
  PositionCaches& caches;
  Board empty;
  double empty_numbers;  ///< That its `Positions` would need.
  /// By the number of marks, who has made the last of them. X stands in at 0.
  std::vector<Mark> makers;
  /// Null where the kernels for a flat grid do all that its users would.
  std::shared_ptr<const WindowIndex> windows;

  // Tuning sets these.
  std::vector<int> lengths;  ///< Of the sample's games, shortest first.
  double mean_length;
  std::shared_ptr<const LabelPlan> label_plan;  ///< Of the empty board, if the games are plain.
};

}  // namespace ttt
