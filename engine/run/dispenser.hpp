#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "play/lineup.hpp"
#include "run/runner.hpp"

namespace ttt {

/// What one thread or rank plays in one go: part of a large task, or many small ones.
struct Chunk {
  /// Consecutive games of one task.
  struct Piece {
    std::size_t task_index = 0;
    Task task;
    bool finishes_task = false;
    std::shared_ptr<Lineup> lineup{};  ///< Null if there are no games.
    Tally tally{};                     ///< For whoever plays it to fill in.
  };

  std::vector<Piece> pieces;
  double games = 0;
  double seconds = 0;  ///< A guess, for one thread.

  void report_to(const Listener& listener) const {
    for (const Piece& piece : pieces)
      listener.played(piece.task_index, piece.tally, piece.finishes_task);
  }
};

/// Cuts work into chunks of bounded time, in ascending order. For one thread at a time.
class Dispenser {
 public:
  using LineupOf = std::function<std::shared_ptr<Lineup>(const Task&)>;

  Dispenser(const Work& work, LineupOf lineup_of)
      : work_(work), lineup_of_(std::move(lineup_of)), games_left_(work.games()) {}

  [[nodiscard]] bool is_empty() const { return next_task_ == work_.tasks; }
  /// About `seconds` of one thread's work. So that all finish together, it is at most `share` of
  /// the games that are left, unless those take less than `least_seconds`.
  Chunk next(double seconds, double share, double least_seconds);

 private:
  const Work& work_;
  LineupOf lineup_of_;
  std::size_t next_task_ = 0;
  std::optional<Task> rest_;  // Of the next task, once it is begun.
  double games_left_;
};

}  // namespace ttt
