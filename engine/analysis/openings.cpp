#include "analysis/openings.hpp"

#include <algorithm>
#include <utility>

#include "analysis/exact.hpp"
#include "base/error.hpp"

namespace ttt {

Openings::Openings(Board from) : start(std::move(from)) {
  if (start.is_over()) throw bad_input("the game is over in that position, so it has no next move");
  for (const int cell : start.empty_cells()) {
    Board after = start;
    after.play(cell);
    moves.push_back({cell, std::make_shared<const Game>(after), {}});
  }
}

bool Openings::is_quick_to_solve() const {
  return std::ranges::all_of(
      moves, [](const Opening& move) { return ttt::is_quick_to_solve(move.game->start()); });
}

void Openings::solve(int threads) {
  for (Opening& move : moves) move.tally = exact_chances(move.game->start(), threads);
}

}  // namespace ttt
