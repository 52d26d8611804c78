#include "run/dispenser.hpp"

#include <algorithm>

namespace ttt {
namespace {

constexpr double seconds_per_piece = 4e-6;
constexpr double seconds_per_lab_game = 2e-7;
constexpr std::size_t most_players = 256;

// Up to `wanted` of a task's games, in whole multiples of what its player plays well.
std::uint64_t piece_size(const Player& player, std::uint64_t available, double wanted) {
  const std::uint64_t unit = player.smallest_piece();
  const auto units = static_cast<std::uint64_t>(std::clamp(wanted, 0.0, 1e18)) / unit;
  return std::min(available, std::max<std::uint64_t>(units, 1) * unit);
}

}  // namespace

void Chunk::report_to(const Listener& listener) const {
  for (const Piece& piece : pieces) {
    listener.played(piece.task_index, piece.tally, piece.finishes_task);
  }
}

Dispenser::Dispenser(const Work& work, Target target)
    : work_(work), target_(target), games_left_(work.games()) {}

Chunk Dispenser::next(double seconds, double share) {
  const double most_games = std::max(games_left_ * share, 1.0);
  Chunk chunk;
  while (!is_empty() && chunk.seconds < seconds && chunk.games < most_games) {
    if (!rest_) rest_ = work_.task(next_task_);
    Piece& piece = chunk.pieces.emplace_back();
    piece.task_index = next_task_;
    piece.task = *rest_;
    Range& range = piece.task.range;

    double seconds_per_game = seconds_per_lab_game;
    if (rest_->job.game->rng() == Rng::pcg) {  // A lab job is sequential, and so is never cut.
      piece.player = player_for(*rest_->job.game);
      seconds_per_game = piece.player->seconds_per_game();
      const double in_time = (seconds - chunk.seconds) / seconds_per_game;
      range.end = range.first + piece_size(*piece.player, range.size(),
                                           std::min(in_time, most_games - chunk.games));
    }
    chunk.games += static_cast<double>(range.size());
    chunk.seconds += seconds_per_piece + static_cast<double>(range.size()) * seconds_per_game;

    rest_->range.first = range.end;
    piece.finishes_task = rest_->range.size() == 0;
    if (!piece.finishes_task) break;
    rest_.reset();
    ++next_task_;
  }
  games_left_ -= chunk.games;
  seconds_per_game_ = chunk.seconds / std::max(chunk.games, 1.0);
  return chunk;
}

std::shared_ptr<const Player> Dispenser::player_for(const Game& game) {
  if (const auto known = players_.find(game); known != players_.end()) return known->second;
  if (players_.size() == most_players) players_.clear();
  return players_[game] = std::make_shared<const Player>(game.start(), target_);
}

}  // namespace ttt
