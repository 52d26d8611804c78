#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "base/system/cpus.hpp"
#include "game/definition.hpp"
#include "game/tally.hpp"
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

/// A shorter run mostly measures how threads wake and end.
inline constexpr double shortest_trusted_seconds = 0.02;

/// The runs with one number of threads.
struct Timings {
  int threads = 1;
  std::uint64_t games = 0;  ///< In each run.
  std::vector<double> seconds;
  double cpu_seconds = 0;   ///< In all of them.
  bool fell_short = false;  ///< Of the time that was asked for, however often it was lengthened.
  std::vector<RankEffort> efforts{};  ///< By rank, in all of them.

  /// In games per second.
  [[nodiscard]] double median() const;
  [[nodiscard]] double slowest() const;
  [[nodiscard]] double fastest() const;
  [[nodiscard]] double median_seconds() const { return static_cast<double>(games) / median(); }
  /// The share of their time in which its threads were running.
  [[nodiscard]] double cpu_use() const;
  [[nodiscard]] bool is_too_short() const {
    return fell_short || median_seconds() < shortest_trusted_seconds;
  }
  [[nodiscard]] bool is_noisy() const {
    return is_too_short() || fastest() - slowest() > 0.1 * median();
  }
};

struct Scaling {
  std::vector<Timings> timings;  ///< One for each engine.
  Tally tally;                   ///< Of every timed game. No two runs share a seed.

  /// All against the first engine.
  [[nodiscard]] double speed_up(const Timings& these) const;
  [[nodiscard]] double ideal_speed_up(const Timings& these) const;
  /// Karp and Flatt's: the share of serial work that would explain the speed-up by Amdahl's law.
  /// None if no share would, since more threads were slower.
  [[nodiscard]] std::optional<double> serial_fraction(const Timings& these) const;
};

/// Of an engine on this process's threads.
std::vector<RankEffort> take_local_efforts(const Engine& engine);

/// What a measurement needs from outside.
struct ScalingHooks {
  std::function<double()> cpu_seconds = ttt::cpu_seconds;
  /// Those of each rank since the last call.
  std::function<std::vector<RankEffort>(const Engine&)> take_efforts = take_local_efforts;
  /// Its total is a guess, such that the games played are the share of the runs that are done.
  std::function<void(const Progress&)> on_progress = [](const Progress&) {};
};

/// Warms each engine up, then lets them take turns, so that drift hits all alike.
/// An engine whose run is far too short starts again with more games.
Scaling measure_scaling(const ScalingPlan& plan, std::span<const Engine> engines,
                        const ScalingHooks& hooks = {});

}  // namespace ttt::cli
