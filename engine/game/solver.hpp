#pragma once

#include <atomic>
#include <memory>
#include <vector>

#include "game/player.hpp"
#include "game/positions.hpp"

namespace ttt {

/// What is best in the positions that follow a start. It searches only as far as it is asked, and
/// remembers all that it finds. Threads may share one.
class Solver {
 public:
  using Cells = Positions::Cells;
  using Node = Positions::Node;

  /// The solvers of recent starts are kept, up to 256 MB in all. The game must be open.
  static std::shared_ptr<const Solver> of(const Board& start);
  explicit Solver(const Board& start);

  [[nodiscard]] const Positions& positions() const { return positions_; }
  /// In these two, the game must be open at `node`.
  [[nodiscard]] Cells best_moves(const Node& node) const;
  [[nodiscard]] Cells picked_out(const Node& node, const Rule& rule) const;

 private:
  enum class Goal : std::uint8_t { draw, win };

  [[nodiscard]] Cells meeting(const Node& node, Aim aim) const;
  [[nodiscard]] bool can_force(const Node& node, Goal goal) const;
  [[nodiscard]] bool forces(const Node& node, int bit, Goal goal) const;

  Positions positions_;
  // By a position's number, two bits for each goal: whether the answer is known, and the answer.
  // Threads that race can only forget an answer, and find the same one again.
  mutable std::vector<std::atomic<std::uint8_t>> answers_;
};

}  // namespace ttt
