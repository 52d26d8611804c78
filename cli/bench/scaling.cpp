#include "bench/scaling.hpp"

#include <algorithm>
#include <thread>

#include "base/error.hpp"
#include "base/stopwatch.hpp"
#include "experiment/experiment.hpp"

namespace ttt::cli {
namespace {

// oneTBB's threads spin for a while after a run, and would slow the next one down.
void wait_for_quiet() {
  constexpr int most_naps = 100;
  for (int nap = 0; nap < most_naps; ++nap) {
    const double before = cpu_seconds();
    std::this_thread::sleep_for(std::chrono::milliseconds(2));
    if (cpu_seconds() - before < 0.0005) return;
  }
}

struct Timer {
  // Plays ever more games until that takes long enough to tell how many fill a run.
  std::uint64_t warm_up(const Engine& engine) {
    const std::optional<std::uint64_t> fixed = plan.games_for(engine);
    const std::uint64_t most = fixed.value_or(plan.game->most_games);
    Tally unused;
    for (std::uint64_t games = 1;; games = std::min(games * 2, most)) {
      const double seconds = time(engine, games, unused, [&](const Progress&) { on_progress({}); });
      if (seconds < std::min(plan.seconds / 4, 0.25) && games < most) continue;
      return fixed.value_or(games_to_fill(games, seconds));
    }
  }

  void add_run(const Engine& engine, Timings& timings) {
    const auto show = [&](const Progress& run) {
      const double games = played + run.played;
      const double share = (runs_done + run.played / run.total) / runs_due;
      on_progress({.total = games > 0 ? games / share : 0, .played = games});
    };
    wait_for_quiet();
    engine.runner().take_efforts();
    const double cpu_before = engine.runner().cpu_seconds();
    timings.seconds.push_back(time(engine, timings.games, timings.tally, show));
    timings.cpu_seconds += engine.runner().cpu_seconds() - cpu_before;
    const std::vector<RankEffort> efforts = engine.runner().take_efforts();
    timings.efforts.resize(efforts.size());
    for (std::size_t rank = 0; rank < efforts.size(); ++rank)
      timings.efforts[rank] += efforts[rank];
    played += static_cast<double>(timings.games);
    ++runs_done;
  }

  void start_again(Timings& timings) {
    runs_due += static_cast<double>(timings.seconds.size());
    timings = {timings.threads, games_to_fill(timings.games, timings.seconds.back()), {}};
  }

  double time(const Engine& engine, std::uint64_t games, Tally& tally,
              const std::function<void(const Progress&)>& show) {
    const Control control = Control().on_progress(show);
    const Stopwatch watch;
    tally += tally_of(engine.play({++seed, games, plan.game}, control));
    return watch.seconds();
  }

  [[nodiscard]] std::uint64_t games_to_fill(std::uint64_t games, double seconds) const {
    const double wanted = static_cast<double>(games) * plan.seconds / seconds;
    return std::clamp<std::uint64_t>(static_cast<std::uint64_t>(std::min(wanted, 1e18)), 1,
                                     plan.game->most_games);
  }

  const ScalingPlan& plan;
  const std::function<void(const Progress&)>& on_progress;
  double runs_due;
  double runs_done = 0;
  double played = 0;  // In those.
  std::uint64_t seed = 0;
};

}  // namespace

std::string_view ScalingPlan::kind() const {
  if (!games) return "timed";
  return is_per_thread ? "weak" : "strong";
}

std::optional<std::uint64_t> ScalingPlan::games_for(const Engine& engine) const {
  if (!games || !is_per_thread) return games;
  if (*games <= game->most_games / engine.threads()) return *games * engine.threads();
  throw bad_input("--games-per-thread: with {} threads that is more than the {} games of a job",
                  engine.threads(), game->most_games);
}

std::vector<Timings> measure_scaling(const ScalingPlan& plan, std::span<const Engine> engines,
                                     const std::function<void(const Progress&)>& on_progress) {
  Timer timer{plan, on_progress, static_cast<double>(engines.size()) * plan.runs};
  std::vector<Timings> all;
  for (const Engine& engine : engines) all.push_back({engine.threads(), timer.warm_up(engine), {}});
  // A stall during the warm-up, as a busy machine has them, leaves far too few games for a run.
  std::vector<int> restarts_left(engines.size(), 8);
  const auto lacks_runs = [&](const Timings& timings) {
    return std::ssize(timings.seconds) < plan.runs;
  };
  while (std::ranges::any_of(all, lacks_runs)) {
    for (std::size_t i = 0; i < engines.size(); ++i) {
      Timings& timings = all[i];
      if (!lacks_runs(timings)) continue;
      timer.add_run(engines[i], timings);
      if (plan.games || timings.seconds.back() >= plan.seconds / 3) continue;
      timings.fell_short = restarts_left[i]-- <= 0;
      if (!timings.fell_short) timer.start_again(timings);
    }
  }
  return all;
}

}  // namespace ttt::cli
