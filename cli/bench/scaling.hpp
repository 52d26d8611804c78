#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "game/definition.hpp"
#include "game/tally.hpp"
#include "ttt/engine.hpp"

// Times the main job's own path with several numbers of threads.
namespace ttt::cli {

struct ScalingPlan {
  Game game;
  int runs = 1;
  double seconds = 1;                  ///< Of each run,
  std::optional<std::uint64_t> games;  ///< unless they are all this long.
};

/// The runs with one number of threads.
struct Timings {
  int threads = 1;
  std::uint64_t games = 0;  ///< In each run.
  std::vector<double> seconds;
  bool is_too_short = false;  ///< Far shorter than was asked for, however often it was lengthened.

  /// In games per second.
  [[nodiscard]] double median() const;
  [[nodiscard]] double slowest() const;
  [[nodiscard]] double fastest() const;
  [[nodiscard]] bool is_noisy() const {
    return is_too_short || fastest() - slowest() > 0.1 * median();
  }
};

struct Scaling {
  std::vector<Timings> timings;  ///< One for each engine.
  Tally tally;                   ///< Of every timed game. No two runs share a seed.

  /// Against the first engine.
  [[nodiscard]] double speed_up(const Timings& these) const;
  [[nodiscard]] double ideal_speed_up(const Timings& these) const;
};

/// Warms each engine up, then lets them take turns, so that drift hits all alike.
/// An engine whose run is far too short starts again with more games.
Scaling measure_scaling(const ScalingPlan& plan, std::span<const Engine> engines);

}  // namespace ttt::cli
