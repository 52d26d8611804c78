#include "io/views/bench.hpp"

#include <algorithm>
#include <set>

#include "analysis/exact.hpp"
#include "analysis/plausibility.hpp"
#include "base/error.hpp"
#include "base/text.hpp"
#include "commands/commands.hpp"
#include "destination.hpp"
#include "io/plots/charts.hpp"
#include "messages.hpp"
#include "play/plain.hpp"

namespace ttt::cli {
namespace {

using Runners = std::vector<std::unique_ptr<Runner>>;

constexpr double seconds_in_all = 9.5;
constexpr std::uint64_t fixed_seed = 42;
constexpr std::uint64_t fixed_games = 100'000'000;
constexpr double risk_of_false_alarm = 1e-9;

Runners make_runners(const Options& options, const Platform& platform, const Machine& machine) {
  Runners runners;
  if (options.threads.empty() && platform.is_cluster()) {  // The ranks' machines may differ.
    runners.push_back(platform.make_runner(options.setup()));
    return runners;
  }
  const std::vector<int> counts = options.threads.empty() ? thread_sweep(machine) : options.threads;
  for (const int threads : std::set(counts.begin(), counts.end())) {
    runners.push_back(platform.make_runner({threads, options.simd}));
  }
  return runners;
}

ScalingPlan make_plan(const Options& options) {
  if (options.games && options.duration) throw bad_input("give --games or --duration, not both");
  if (options.games == 0) throw bad_input("--games: a run needs at least one game");
  const Job job = make_job(make_game(options.game), 0, options.games.value_or(1));
  if (job.start().is_over()) throw bad_input("the game is over in that position: nothing to time");
  return {.game = job.game, .runs = options.runs, .games = options.games};
}

// Every runner plays the fixed job, and a job on the timed board that the plain player knows too.
void check_tallies(Benchmark& bench, const Runners& runners, const ScalingPlan& plan) {
  const std::uint64_t few = 4'000'000 / bench.start.size().cells();
  const std::vector<Task> tasks{{bench.fixed_job, {0, fixed_games}},
                                {make_job(plan.game, fixed_seed, few), {0, few}}};
  std::vector<Tally> expected;
  for (const auto& runner : runners) {
    const std::vector<Tally> tallies = runner->play(tasks);
    if (expected.empty())
      expected = {tallies.front(), play_plainly(bench.start, fixed_seed, {0, few})};
    if (tallies == expected) continue;
    bench.failed_checks.push_back(
        fmt::format("the tally with {} is not {}", plural(runner->threads(), "thread"),
                    tallies.front() == expected.front() ? "the plain player's" : "the signature"));
  }
  bench.signature = expected.front().counts(bench.fixed_job.start());
}

void check_chances(Benchmark& bench) {
  bench.compared_with_exact = is_quick_to_solve(bench.start);
  if (!bench.compared_with_exact) return;
  if (const auto why =
          implausibility(bench.scaling.tally.counts(bench.start), exact_chances(bench.start),
                         bench.start, risk_of_false_alarm)) {
    bench.failed_checks.push_back(*why);
  }
}

}  // namespace

Status run_bench(const Options& options, const Platform& platform) {
  ScalingPlan plan = make_plan(options);
  Destination destination(options);
  Benchmark bench;
  bench.machine = describe_machine();
  bench.ranks = std::max(platform.ranks, 1);
  bench.simd = Setup{{}, options.simd}.target().name;
  bench.start = plan.game->start();
  bench.fixed_job = make_job(make_game({}), fixed_seed, fixed_games);

  const Runners runners = make_runners(options, platform, bench.machine);
  // A warm-up takes about as long as a run.
  const double turns = static_cast<double>(runners.size()) * (plan.runs + 1);
  plan.seconds = options.duration.value_or(seconds_in_all / turns);
  check_tallies(bench, runners, plan);
  bench.scaling = measure_scaling(plan, runners);
  check_chances(bench);

  destination.show(bench_view(bench));
  if (std::ranges::any_of(bench.scaling.timings, &Timings::is_noisy)) {
    tell("warning: the runs are noisy (over 10% apart); close other programs, or raise --duration");
  }
  for (const std::string& failed : bench.failed_checks) tell("a check failed: " + failed);
  if (destination.picture) destination.picture->draw(bench_chart(bench));
  return bench.failed_checks.empty() ? Status::done : Status::failed;
}

}  // namespace ttt::cli
