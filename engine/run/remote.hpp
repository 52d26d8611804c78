#pragma once

#include <atomic>

#include "run/chunker.hpp"

// What ranks and devices have in common: they play chunks out of our sight, at a speed that is not
// known in advance.
namespace ttt {

/// A chunk's part that owns its job, so that it can travel.
struct Errand {
  Job job;
  Range range;
};

inline std::vector<Errand> errands_of(const Chunk& chunk) {
  std::vector<Errand> errands;
  errands.reserve(chunk.parts.size());
  for (const Chunk::Part& part : chunk.parts) errands.push_back({*part.task.job, part.task.range});
  return errands;
}

/// How fast one of them plays, learnt from its turns. Threads may share it.
class SpeedEstimate {
 public:
  /// Long against a message or a launch. Short against the second in which a signal stops a run,
  /// and far from the seconds after which a GPU's watchdog bites.
  static constexpr double turn_seconds = 0.25;
  /// A shorter turn is mostly waiting.
  static constexpr double least_seconds = 0.02;

  /// In guessed seconds of one thread's work for each real second.
  [[nodiscard]] double speed() const { return speed_; }
  [[nodiscard]] bool has_had_full_turn() const { return has_had_full_turn_; }
  [[nodiscard]] ChunkLimits chunk_limits(double share = 1) const {
    return {speed_ * turn_seconds, share, speed_ * least_seconds};
  }

  /// Puts a turn's tallies into its chunk, and learns from the time that they took.
  void take(Chunk& chunk, std::vector<Tally> tallies, double seconds) {
    double moves = 0;
    for (std::size_t i = 0; Chunk::Part & part : chunk.parts) {
      part.tally = std::move(tallies.at(i++));
      moves += static_cast<double>(part.tally.moves(part.task.job->game->start));
    }
    // Games that ended early must not pass for speed, or a turn of longer ones would take too long.
    const double done = std::min((moves + chunk.games + 1) / (chunk.moves + chunk.games + 1), 1.0);
    const double seen = chunk.seconds * done / seconds;
    // A short turn shows only a least speed, and says little of a far longer one.
    if (seen > speed_ || seconds >= least_seconds) speed_ = std::min(seen, 8 * speed_);
    if (seconds >= turn_seconds / 2) has_had_full_turn_ = true;
  }

 private:
  std::atomic<double> speed_ = 0.05;  // Low, for short first turns.
  std::atomic<bool> has_had_full_turn_ = false;
};

}  // namespace ttt
