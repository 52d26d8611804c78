#pragma once

#include <algorithm>
#include <atomic>

#include "run/chunk.hpp"

namespace ttt {

/// How fast a rank or a device plays, learnt from its turns. Threads may share it.
class SpeedEstimate {
 public:
  /// A shorter turn is mostly waiting.
  static constexpr double least_seconds = 0.02;

  /// A rank's turn is long against a message, and short against the second in which a signal stops
  /// a run.
  explicit SpeedEstimate(double turn_seconds = 0.25) : turn_seconds_(turn_seconds) {}

  /// In guessed seconds of one thread's work for each real second.
  [[nodiscard]] double speed() const { return speed_; }
  [[nodiscard]] bool has_had_full_turn() const { return has_had_full_turn_; }
  [[nodiscard]] ChunkLimits chunk_limits(double share = 1) const {
    return {speed_ * turn_seconds_, share, speed_ * least_seconds};
  }

  /// Learns from a chunk whose games had so many moves, and took so long.
  void learn(const Chunk& chunk, double moves, double seconds) {
    // Games that ended early must not pass for speed, or a turn of longer ones would take too long.
    const double done = std::min((moves + chunk.games + 1) / (chunk.moves + chunk.games + 1), 1.0);
    const double seen = chunk.seconds * done / seconds;
    // A short turn shows only a least speed, and says little of a far longer one.
    if (seen > speed_ || seconds >= least_seconds) speed_ = std::min(seen, 8 * speed_);
    if (seconds >= turn_seconds_ / 2) has_had_full_turn_ = true;
  }

 private:
  double turn_seconds_;
  std::atomic<double> speed_ = 0.05;  // Low, for short first turns.
  std::atomic<bool> has_had_full_turn_ = false;
};

}  // namespace ttt
