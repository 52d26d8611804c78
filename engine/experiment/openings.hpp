#pragma once

#include <vector>

#include "analysis/exact.hpp"
#include "analysis/interval.hpp"
#include "game/outlook.hpp"
#include "ttt/engine.hpp"

namespace ttt {

/// The exact chance, or the share of the games that were played.
Ratio chance_after(const Opening& move, Outcome outcome);

struct Share {
  Ratio ratio;
  Estimate estimate;  ///< If the chance is exact, its interval has no width.
};

/// Moves that symmetry makes alike, and how often the mover wins and loses after them.
struct Ranked {
  std::vector<int> cells;
  AtOnce at_once = AtOnce::nothing;
  Share wins;
  Share losses;
  /// The places, from 1, of the others whose intervals of wins meet this one's. Of those with just
  /// the same share of wins, the intervals of losses must meet too.
  std::vector<std::size_t> level_with{};
};

struct RankedOpenings {
  std::vector<Opening> openings;  ///< As `Engine::openings` gives them.
  std::vector<AtOnce> at_once;    ///< For each of those.
  std::vector<Ranked> ranking;    ///< Best for the mover first.
};

/// With no checkpoint or shard.
RankedOpenings rank_openings(const Engine& engine, const Game& game, std::uint64_t seed,
                             std::uint64_t games, const Control& control = {});

}  // namespace ttt
