#include "run/dispenser.hpp"

#include <algorithm>

namespace ttt {

Chunk Dispenser::next(const Portion& portion) {
  constexpr double seconds_per_part = 4e-6;
  const double fair_games = games_left_ * portion.share;
  Chunk chunk;
  const auto has_room = [&] {
    return chunk.seconds < portion.seconds && chunk.parts.size() < portion.most_parts &&
           chunk.games < portion.most_games &&
           (chunk.games < fair_games || chunk.seconds < portion.least_seconds);
  };
  while (!is_empty() && has_room()) {
    Task& rest = rest_ ? *rest_ : rest_.emplace(work_.task(next_task_));
    const Game& game = rest.job->game;
    std::uint64_t games = rest.range.size();
    const auto lineup = games > 0 ? lineups_.of(game->rules(), games) : nullptr;
    const auto [kernel, cost] =
        lineup ? lineup->cheapest(rest.piece()) : Lineup::Bid{nullptr, {.game_ns = 1}};

    const auto games_by = [&, game_ns = cost.game_ns](double time) {
      return (time - chunk.seconds) * 1e9 / game_ns;
    };
    const double wanted =
        std::min({games_by(portion.seconds), portion.most_games - chunk.games,
                  std::max(fair_games - chunk.games, games_by(portion.least_seconds))});
    const auto units = static_cast<std::uint64_t>(std::max(wanted, 0.0)) / cost.smallest_piece;
    games = std::min(games, std::max<std::uint64_t>(units, 1) * cost.smallest_piece);
    // A long piece that cannot be cut would hold back the reports of those before it.
    if (!chunk.parts.empty() && cost.seconds(games) > portion.seconds) break;

    chunk.parts.push_back({next_task_, rest.take(games), rest.range.size() == 0, {lineup, kernel}});
    chunk.games += static_cast<double>(games);
    chunk.seconds += seconds_per_part + cost.seconds(games);
    if (lineup) chunk.moves += static_cast<double>(games) * lineup->brief().moves(game->start);
    if (rest.range.size() > 0) break;
    rest_.reset();
    ++next_task_;
  }
  games_left_ -= chunk.games;
  return chunk;
}

}  // namespace ttt
