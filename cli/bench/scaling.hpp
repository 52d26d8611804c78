#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "base/system/cpus.hpp"
#include "game/tally.hpp"
#include "game/variant.hpp"
#include "ttt/engine.hpp"

// Times the main job's own path with several numbers of threads.
namespace ttt::cli {

struct ScalingPlan {
  Game game;
  int runs = 1;
  double seconds = 1;                  ///< Of each run,
  std::optional<std::uint64_t> games;  ///< unless they are all this long,
  bool is_per_thread = false;          ///< or this long for each thread.

  /// "timed", "strong" or "weak".
  [[nodiscard]] std::string_view kind() const;
  [[nodiscard]] std::optional<std::uint64_t> games_for(const Engine& engine) const;
};

/// The runs with one number of threads.
struct Timings {
  int threads = 1;
  std::uint64_t games = 0;  ///< In each run.
  std::vector<double> seconds;
  double cpu_seconds = 0;   ///< In all of them.
  bool fell_short = false;  ///< Of the time that was asked for, however often it was lengthened.
  std::vector<RankEffort> efforts{};  ///< By rank, in all of them.
  Tally tally{};                      ///< Likewise. No two runs share a seed.
};

/// Warms each engine up, then lets them take turns, so that drift hits all alike.
/// An engine whose run is far too short starts again with more games.
/// The progress's total is a guess, such that the games played are the share of the runs that are
/// done.
std::vector<Timings> measure_scaling(const ScalingPlan& plan, std::span<const Engine> engines,
                                     const std::function<void(const Progress&)>& on_progress);

}  // namespace ttt::cli
