#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "run/runner.hpp"

// Times the main job's own path with several numbers of threads.
namespace ttt {

struct ScalingPlan {
  std::shared_ptr<const Game> game;
  int runs = 1;
  double seconds = 1;                  ///< Of each run,
  std::optional<std::uint64_t> games;  ///< unless they are all this long.
};

/// The runs with one number of threads.
struct Timings {
  int threads = 1;
  std::uint64_t games = 0;  ///< In each run.
  std::vector<double> seconds;

  /// In games per second.
  [[nodiscard]] double median() const;
  [[nodiscard]] double slowest() const;
  [[nodiscard]] double fastest() const;
  [[nodiscard]] bool is_noisy() const { return fastest() - slowest() > 0.1 * median(); }
};

struct Scaling {
  std::vector<Timings> timings;  ///< One for each runner.
  Tally tally;                   ///< Of every timed game. No two runs share a seed.

  /// Against the first runner.
  [[nodiscard]] double speed_up(const Timings& these) const;
  [[nodiscard]] double ideal_speed_up(const Timings& these) const;
};

/// Warms each runner up, then lets them take turns, so that drift hits all alike.
Scaling measure_scaling(const ScalingPlan& plan, std::span<const std::unique_ptr<Runner>> runners);

}  // namespace ttt
