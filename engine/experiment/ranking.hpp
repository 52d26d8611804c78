#pragma once

#include <vector>

#include "analysis/exact.hpp"
#include "analysis/interval.hpp"
#include "ttt/engine.hpp"

namespace ttt {

/// The exact chance, or the share of the games that were played.
Ratio chance_after(const Opening& move, Outcome outcome);

/// Moves that symmetry makes alike, and how often the mover wins after them.
struct Ranked {
  std::vector<int> cells;
  Ratio share;
  Estimate wins;  ///< If the chance is exact, its interval has no width.
  /// The places, from 1, of the others whose intervals meet this one's.
  std::vector<std::size_t> level_with{};
};

/// Best for the mover first. `engine` replays a few of the games.
std::vector<Ranked> rank_openings(const Engine& engine, const Board& start,
                                  const std::vector<Opening>& openings);

}  // namespace ttt
