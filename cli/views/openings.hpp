#pragma once

#include "analysis/exact.hpp"
#include "ttt/engine.hpp"
#include "views/view.hpp"

namespace ttt::cli {

View openings_view(const Game& game, const std::vector<Opening>& openings);

/// The exact chance, or the share of the games that were played.
Ratio chance_after(const Opening& move, Outcome outcome);
/// "exact", or the seed and the number of games.
std::string method_text(const Opening& move);

}  // namespace ttt::cli
