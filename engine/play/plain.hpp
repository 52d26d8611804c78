#pragma once

#include <cstdint>
#include <vector>

#include "game/board.hpp"
#include "play/job.hpp"
#include "play/tally.hpp"
#include "random/lab_random.hpp"

// The plain players. They read like the rules, and every kernel is tested against them.
namespace ttt {

Tally play_plainly(const Board& start, std::uint64_t seed, Range range);

/// Plays a job's games as the lab's program does: each shuffles the deck that the last one left.
class LabPlayer {
 public:
  explicit LabPlayer(std::uint64_t seed);

  /// Plays the next `games` games.
  Tally play(std::uint64_t games);
  /// The next game's order of all nine cells.
  const std::vector<int>& shuffle();

 private:
  LabRandom random_;
  std::vector<int> deck_;
};

/// The cells marked in game number `index`, in order of play.
std::vector<int> replay(const Game& game, std::uint64_t seed, std::uint64_t index);

}  // namespace ttt
