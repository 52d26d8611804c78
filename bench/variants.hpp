#pragma once

#include <string>
#include <string_view>

#include "game/variant.hpp"
#include "play/kernel_set.hpp"

namespace ttt::bench {

/// Reads a benchmark's name for a variant, such as "7x6k4g+XOOX+block_win". After the board and
/// the number in a row, g stands for gravity. Each + adds turns, players, "misere", "wrap", or
/// "listed" for the same windows given as a list.
Game variant_named(std::string_view name);

/// Plays one long job with one kernel on this thread, a chunk at a time as a run would.
class ChunkPlayer {
 public:
  ChunkPlayer(Game game, const Kernel& kernel, const Cost& cost);

  /// Returns how many games it had.
  std::uint64_t play_chunk();
  /// Plays one, and returns the nanoseconds of each game.
  double time_chunk();
  [[nodiscard]] const Tally& played() const { return played_; }

 private:
  Game game_;
  const Kernel& kernel_;
  std::uint64_t games_each_;
  Tally played_;
};

/// A variant's kernels on one target, as they are for a long job.
struct LongJob {
  static constexpr std::uint64_t games = 1 << 30;

  LongJob(Game its_game, Target target) : game(std::move(its_game)), cache(target) {}

  /// With the kernel that a run would choose.
  [[nodiscard]] ChunkPlayer player() const { return {game, *choice.kernel, choice.cost}; }

  Game game;
  KernelCache cache;
  std::shared_ptr<const KernelSet> kernels = cache.of(game->rules, games);
  Workload load{game->start.view(), games};
  KernelChoice choice = kernels->cheapest(load);
};

}  // namespace ttt::bench
