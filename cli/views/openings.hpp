#pragma once

#include "experiment/ranking.hpp"
#include "views/view.hpp"

namespace ttt::cli {

View openings_view(const Game& game, const std::vector<Opening>& openings);
void add_ranking(View& view, const Board& start, const std::vector<Ranked>& ranking, bool is_exact);

/// "exact", or the seed and the number of games.
std::string method_text(const Opening& move);

}  // namespace ttt::cli
