#pragma once

#include <cstddef>
#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "play/player.hpp"
#include "run/runner.hpp"

namespace ttt {

/// Consecutive games of one task.
struct Piece {
  std::size_t task_index = 0;
  Task task;
  bool finishes_task = false;
  std::shared_ptr<const Player> player;  ///< Null for the lab generator.
  Tally tally;                           ///< For whoever plays it to fill in.
};

/// What one thread or rank plays in one go: part of a large task, or many small ones.
struct Chunk {
  std::vector<Piece> pieces;
  double games = 0;
  double seconds = 0;  ///< A guess, for one thread.
  bool is_played = false;

  void report_to(const Listener& listener) const;
};

/// Cuts work into chunks of bounded time, in ascending order. For one thread at a time.
class Dispenser {
 public:
  Dispenser(const Work& work, Target target);

  [[nodiscard]] bool is_empty() const { return next_task_ == work_.tasks; }
  /// A guess for one thread, if the rest is like the last chunk. 0 before the first.
  [[nodiscard]] double seconds_left() const { return games_left_ * seconds_per_game_; }
  /// About `seconds` of one thread's work. So that all finish together, it is at most `share` of
  /// the games that are left, unless that is too few to play fast.
  Chunk next(double seconds, double share);

 private:
  std::shared_ptr<const Player> player_for(const Game& game);

  const Work& work_;
  Target target_;
  std::map<Game, std::shared_ptr<const Player>> players_;
  std::size_t next_task_ = 0;
  std::optional<Task> rest_;  // Of the next task, once it is begun.
  double games_left_;
  double seconds_per_game_ = 0;
};

}  // namespace ttt
