#include "run/chunker.hpp"

#include <algorithm>

namespace ttt {

// Neighbours mostly share their rules, and often all but their seed. A kernel_set that is tuned
// stays as it is, and so do its bids for plain games.
KernelSet::Choice Chunker::choice_for(const Task& task) {
  const Game& game = task.job->game;
  const bool is_settled = kernel_set_ && !kernel_set_->context().lengths.empty() &&
                          kernel_set_->context().rules == game->rules();
  if (!is_settled) kernel_set_ = kernel_cache_.of(game->rules(), task.range.size());
  if (cost_of_ != nullptr)
    return {nullptr, cost_of_(game->start, kernel_set_->context().moves(game->start))};
  const std::tuple piece(&game->start, task.range.size(), task.winners.empty());
  if (std::exchange(piece_, piece) != piece || !is_settled || !game->is_plain())
    choice_ = kernel_set_->cheapest(task.piece());
  return choice_;
}

Chunk Chunker::next(const ChunkLimits& limits) {
  constexpr double seconds_per_part = 2e-6;
  const double fair_games = games_left_ * limits.share;
  Chunk chunk;
  const auto has_room = [&] {
    return chunk.seconds < limits.seconds && chunk.parts.size() < limits.most_parts &&
           chunk.games < limits.most_games &&
           (chunk.games < fair_games || chunk.seconds < limits.least_seconds);
  };
  const auto games_that_fit = [&](const Cost& cost) {
    const auto games_by = [&](double time) { return (time - chunk.seconds) * 1e9 / cost.game_ns; };
    const double wanted =
        std::min({games_by(limits.seconds), limits.most_games - chunk.games,
                  std::max(fair_games - chunk.games, games_by(limits.least_seconds))});
    const auto units = static_cast<std::uint64_t>(std::max(wanted, 0.0)) / cost.smallest_piece;
    return std::max<std::uint64_t>(units, 1) * cost.smallest_piece;
  };
  chunk.parts.reserve(std::min(work_.tasks - next_task_, last_parts_));
  while (!is_empty() && has_room()) {
    Task& rest = rest_ ? *rest_ : rest_.emplace(work_.task(next_task_));
    const Game& game = rest.job->game;
    std::uint64_t games = rest.range.size();
    const auto [kernel, cost] =
        games > 0 ? choice_for(rest) : KernelSet::Choice{nullptr, {.game_ns = 1}};

    if (games > cost.smallest_piece) games = std::min(games, games_that_fit(cost));
    // A long piece that cannot be cut would hold back the reports of those before it.
    if (!chunk.parts.empty() && cost.seconds(games) > limits.seconds) break;

    chunk.games += static_cast<double>(games);
    chunk.seconds += seconds_per_part + cost.seconds(games);
    if (games > 0)
      chunk.moves += static_cast<double>(games) * kernel_set_->context().moves(game->start);
    chunk.parts.push_back(
        {next_task_, rest.take(games), rest.range.size() == 0, {kernel_set_, kernel}});
    if (rest.range.size() > 0) break;
    rest_.reset();
    ++next_task_;
  }
  games_left_ -= chunk.games;
  last_parts_ = chunk.parts.size();
  return chunk;
}

}  // namespace ttt
