#include "bench/scaling.hpp"

#include <algorithm>

#include "base/stopwatch.hpp"

namespace ttt::cli {
namespace {

class Timer {
 public:
  explicit Timer(const ScalingPlan& plan) : plan_(plan) {}

  double time(const Engine& engine, std::uint64_t games, Tally& tally) {
    const Stopwatch watch;
    tally += tally_of(engine.play({++seed_, games, plan_.game}));
    return watch.seconds();
  }

  // Plays ever more games until that takes long enough to tell how many fill a run.
  std::uint64_t warm_up(const Engine& engine) {
    const std::uint64_t most = plan_.games.value_or(plan_.game->most_games);
    Tally unused;
    for (std::uint64_t games = 1;; games = std::min(games * 2, most)) {
      const double seconds = time(engine, games, unused);
      if (seconds < std::min(plan_.seconds / 4, 0.25) && games < most) continue;
      return plan_.games.value_or(games_to_fill(games, seconds));
    }
  }

  [[nodiscard]] std::uint64_t games_to_fill(std::uint64_t games, double seconds) const {
    const double wanted = static_cast<double>(games) * plan_.seconds / seconds;
    return std::clamp<std::uint64_t>(static_cast<std::uint64_t>(std::min(wanted, 1e18)), 1,
                                     plan_.game->most_games);
  }

 private:
  const ScalingPlan& plan_;
  std::uint64_t seed_ = 0;
};

}  // namespace

double Timings::median() const {
  std::vector<double> sorted = seconds;
  std::ranges::sort(sorted);
  const auto rate = [&](std::size_t i) { return static_cast<double>(games) / sorted[i]; };
  return (rate((sorted.size() - 1) / 2) + rate(sorted.size() / 2)) / 2;
}

double Timings::slowest() const { return static_cast<double>(games) / std::ranges::max(seconds); }
double Timings::fastest() const { return static_cast<double>(games) / std::ranges::min(seconds); }

double Scaling::speed_up(const Timings& these) const {
  return these.median() / timings.front().median();
}

double Scaling::ideal_speed_up(const Timings& these) const {
  return static_cast<double>(these.threads) / timings.front().threads;
}

Scaling measure_scaling(const ScalingPlan& plan, std::span<const Engine> engines) {
  Timer timer(plan);
  Scaling scaling;
  for (const auto& engine : engines) {
    scaling.timings.push_back({engine.threads(), timer.warm_up(engine), {}});
  }
  // A stall during the warm-up, as a busy machine has them, leaves far too few games for a run.
  std::vector<int> restarts_left(engines.size(), 8);
  const auto lacks_runs = [&](const Timings& timings) {
    return std::ssize(timings.seconds) < plan.runs;
  };
  while (std::ranges::any_of(scaling.timings, lacks_runs)) {
    for (std::size_t i = 0; i < engines.size(); ++i) {
      Timings& timings = scaling.timings[i];
      if (!lacks_runs(timings)) continue;
      const double seconds =
          timings.seconds.emplace_back(timer.time(engines[i], timings.games, scaling.tally));
      if (plan.games || seconds >= plan.seconds / 3) continue;
      timings.is_too_short = restarts_left[i]-- <= 0;
      if (!timings.is_too_short)
        timings = {timings.threads, timer.games_to_fill(timings.games, seconds), {}};
    }
  }
  return scaling;
}

}  // namespace ttt::cli
