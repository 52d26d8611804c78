#pragma once

#include <atomic>
#include <cstdlib>
#include <memory>

#include "base/cache.hpp"
#include "base/limits.hpp"
#include "game/player.hpp"
#include "game/positions.hpp"

namespace ttt {

/// What is best in the positions that follow a start. It searches only as far as it is asked, and
/// remembers all that it finds. Threads may share one.
class Solver {
 public:
  using Cells = Positions::Cells;
  using Node = Positions::Node;

  /// The game must be open.
  explicit Solver(const Board& start);

  [[nodiscard]] const Positions& positions() const { return positions_; }
  /// In these two, the game must be open at `node`.
  [[nodiscard]] Cells best_moves(const Node& node) const;
  [[nodiscard]] Cells picked_out(const Node& node, std::span<const Aim> aims) const;

 private:
  enum class Goal : std::uint8_t { draw, win };

  [[nodiscard]] Cells meeting(const Node& node, const Aim& aim) const;
  [[nodiscard]] Cells worth_trying(const Node& node, Cells lines) const;
  [[nodiscard]] bool can_force(const Node& node, Goal goal) const;
  [[nodiscard]] bool forces(const Node& node, int bit, Goal goal) const;

  Positions positions_;
  bool is_misere_;
  // Half a byte for each position, with two bits for each goal: whether it is known, and the
  // answer.
  std::unique_ptr<std::atomic<std::uint8_t>, decltype(&std::free)> answers_;
};

/// The solvers of recent starts. A board holds its shape and turns, and so all that they depend on.
/// Threads may share it.
class Solvers {
 public:
  std::shared_ptr<const Solver> of(const Board& start);

 private:
  Cache<Board, const Solver> known_{solver_budget};
};

}  // namespace ttt
