#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "play/job.hpp"
#include "play/tally.hpp"

namespace ttt {

/// What follows when the player to move marks `cell`.
struct Opening {
  int cell = 0;
  std::shared_ptr<const Game> game;  ///< Starts after that move.
  Tally tally;

  [[nodiscard]] Counts counts() const { return tally.counts(game->start()); }
};

struct Openings {
  /// Every possible move, with its tally still empty. Throws if the game is over.
  explicit Openings(Board from);

  [[nodiscard]] bool is_quick_to_solve() const;
  /// Makes each tally the exact chances.
  void solve(int threads);

  Board start;
  std::vector<Opening> moves;
  std::optional<std::uint64_t> seed;  ///< If the tallies are of played games.
};

}  // namespace ttt
