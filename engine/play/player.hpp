#pragma once

#include <cstdint>
#include <optional>

#include "game/board.hpp"
#include "play/kernels/lane_plan.hpp"
#include "play/kernels/stepper.hpp"
#include "play/kernels/targets.hpp"
#include "play/tally.hpp"

namespace ttt {

/// Plays the pcg stream's games from one position: a range of game numbers in, a tally out.
/// It takes the kernel that it expects to be fastest, which never shows in the tally.
/// Any number of threads may share one.
class Player {
 public:
  Player(const Board& start, Target target);

  [[nodiscard]] Tally play(std::uint64_t seed, Range range) const;

  /// A rough guess, good for cutting work into pieces.
  [[nodiscard]] double seconds_per_game() const;
  /// Fewer games than this are played well below full speed.
  [[nodiscard]] std::uint64_t smallest_piece() const;

 private:
  [[nodiscard]] bool prefers_slices(std::uint64_t games) const;
  [[nodiscard]] bool prefers_lanes(std::uint64_t games) const;

  Board start_;
  const Kernels* kernels_;
  std::optional<Stepper> stepper_;  // None if the game is over.
  std::optional<LanePlan> plan_;    // None if the lane kernel cannot play it.
  std::uint64_t lanes_ = 1;
  double stepped_game_ns_ = 1e-12;  // As good as nothing, if the game is over.
  double lane_game_ns_ = 0;
};

}  // namespace ttt
