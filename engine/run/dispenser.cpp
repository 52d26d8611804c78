#include "run/dispenser.hpp"

#include <algorithm>

namespace ttt {

Chunk Dispenser::next(double seconds, double share, double least_seconds) {
  constexpr double seconds_per_piece = 4e-6;
  const double fair_games = games_left_ * share;
  Chunk chunk;
  const auto has_room = [&] {
    return chunk.seconds < seconds && (chunk.games < fair_games || chunk.seconds < least_seconds);
  };
  while (!is_empty() && has_room()) {
    Task& rest = rest_ ? *rest_ : rest_.emplace(work_.task(next_task_));
    std::uint64_t games = rest.range.size();
    std::shared_ptr<Lineup> lineup = games > 0 ? lineup_of_(rest) : nullptr;
    const Cost cost = lineup ? lineup->cost(games) : Cost{.game_ns = 1};

    const auto games_by = [&](double time) { return (time - chunk.seconds) * 1e9 / cost.game_ns; };
    const double wanted =
        std::min(games_by(seconds), std::max(fair_games - chunk.games, games_by(least_seconds)));
    const auto units =
        static_cast<std::uint64_t>(std::clamp(wanted, 0.0, 1e18)) / cost.smallest_piece;
    games = std::min(games, std::max<std::uint64_t>(units, 1) * cost.smallest_piece);
    // A long piece that cannot be cut would hold back the reports of those before it.
    if (!chunk.pieces.empty() && cost.seconds(games) > seconds) break;

    const Range range{rest.range.first, rest.range.first + games};
    rest.range.first = range.end;
    chunk.pieces.push_back(
        {next_task_, {rest.job, range}, rest.range.size() == 0, std::move(lineup)});
    chunk.games += static_cast<double>(games);
    chunk.seconds += seconds_per_piece + cost.seconds(games);
    if (rest.range.size() > 0) break;
    rest_.reset();
    ++next_task_;
  }
  games_left_ -= chunk.games;
  return chunk;
}

}  // namespace ttt
