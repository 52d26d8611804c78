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
    const auto most = static_cast<double>(plan_.games.value_or(plan_.game->most_games));
    Tally unused;
    for (double games = 1;; games = std::min(games * 2, most)) {
      const double seconds = time(engine, static_cast<std::uint64_t>(games), unused);
      if (seconds < std::min(plan_.seconds / 4, 0.25) && games < most) continue;
      const double to_fill = std::clamp(games * plan_.seconds / seconds, 1.0, most);
      return plan_.games.value_or(static_cast<std::uint64_t>(to_fill));
    }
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
  for (int run = 0; run < plan.runs; ++run) {
    for (std::size_t i = 0; i < engines.size(); ++i) {
      Timings& timings = scaling.timings[i];
      timings.seconds.push_back(timer.time(engines[i], timings.games, scaling.tally));
    }
  }
  return scaling;
}

}  // namespace ttt::cli
