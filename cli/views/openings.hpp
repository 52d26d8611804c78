#pragma once

#include "ttt/engine.hpp"
#include "views/view.hpp"

namespace ttt::cli {

View openings_view(const Game& game, const std::vector<Opening>& openings);

/// Of the games that were played, or of the fewest that have the exact chances.
Counts opening_counts(const Opening& move);
/// "exact", or the seed and the number of games.
std::string method_text(const Opening& move);

}  // namespace ttt::cli
