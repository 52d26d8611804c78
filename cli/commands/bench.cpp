#include "views/bench.hpp"

#include <fmt/chrono.h>

#include <algorithm>
#include <set>

#include "analysis/fit.hpp"
#include "base/error.hpp"
#include "base/text.hpp"
#include "commands/commands.hpp"
#include "destination.hpp"
#include "messages.hpp"
#include "plots/charts.hpp"

namespace ttt::cli {
namespace {

constexpr double seconds_in_all = 9.5;
constexpr double least_seconds = 0.25;  // Of a run, unless less is asked for.
constexpr std::uint64_t fixed_seed = 42;
constexpr std::uint64_t fixed_games = 100'000'000;
constexpr Counts published_signature{58'500'391, 28'802'952, 12'696'657};  // docs/benchmarking.md
constexpr double risk_of_false_alarm = 1e-9;

std::vector<Engine> make_engines(const Options& options, const Platform& platform,
                                 const Machine& machine) {
  // Ranks' machines may differ, and a device has no use for threads.
  if (options.threads.empty()) {
    const Engine engine = platform.make_engine(options.setup());
    if (platform.is_cluster || !engine.device().empty()) return {engine};
  }
  const std::vector<int> asked = options.threads.empty() ? thread_sweep(machine) : options.threads;
  std::set counts(asked.begin(), asked.end());
  // The score needs a row that fills the CPUs, and does not overfill them.
  const int all_cpus = std::max(machine.usable_cpus / platform.processes_on_same_cpus, 1);
  const bool is_on_cpu = options.device.empty() || lower_case(options.device) == "cpu";
  if (*counts.rbegin() > all_cpus && is_on_cpu) counts.insert(all_cpus);
  return mapped(counts, [&](int threads) {
    return platform.make_engine({threads, options.simd, options.device});
  });
}

ScalingPlan make_plan(const Options& options) {
  if ((options.games ? 1 : 0) + (options.games_per_thread ? 1 : 0) + (options.duration ? 1 : 0) > 1)
    throw bad_input("give only one of --games, --games-per-thread and --duration");
  const Game game(options.game);
  const std::optional<std::uint64_t> games = options.games_of(game);
  if (games == 0) throw bad_input("--games: a run needs at least one game");
  if (game->start.is_over()) throw bad_input("the game is over in that position: nothing to time");
  return {.game = game,
          .runs = options.runs,
          .games = games ? games : options.games_per_thread,
          .is_per_thread = options.games_per_thread.has_value()};
}

void place_engines(Benchmark& bench, Bind how, const std::vector<Engine>& engines,
                   const Platform& platform) {
  const auto place = [&](Bind bind) {
    bench.bind = bind;
    bench.placements.clear();
    for (const Engine& engine : engines)
      bench.placements.push_back(platform.place(engine, bench.machine, bind));
  };
  try {
    place(bench.device.empty() ? how : Bind::none);  // Threads are of no account on a device.
  } catch (const Error& refusal) {
    tell(fmt::format("warning: the threads are not bound: {}", refusal.what()));
    place(Bind::none);
  }
}

void warn_of_runs(const Benchmark& bench) {
  const std::vector<BenchRow> all = bench.rows();
  if (std::ranges::any_of(all, &BenchRow::is_too_short)) {
    tell(
        fmt::format("warning: some runs are too short to measure the machine; raise {}, so that "
                    "each takes a second or so",
                    bench.plan.games ? "the number of games" : "--duration"));
  } else if (std::ranges::any_of(all, &BenchRow::is_noisy)) {
    tell(
        "warning: some runs are noisy, over 10% apart; close other programs, or make the runs "
        "longer");
  }
}

// Every engine plays the fixed job, and a job of the timed game that the reference plays too.
void check_tallies(Benchmark& bench, const std::vector<Engine>& engines) {
  const std::uint64_t cells = bench.plan.game->start.size().cells();
  // For each move, players look at every cell.
  const std::uint64_t steps = bench.plan.game->is_plain() ? cells : cells * cells;
  const Job few{fixed_seed, std::max<std::uint64_t>(4'000'000 / steps, 1), bench.plan.game};
  const Result reference = Engine({.simd = "reference"}).play(few);
  for (const Engine& engine : engines) {
    const std::vector<Result> results =
        engine.play_all({{fixed_seed, fixed_games}, few}, Control().on_note(tell));
    if (&engine == &engines.front()) bench.signature = results.front();
    const auto fail = [&](std::string_view truth) {
      bench.failed_checks.push_back(
          fmt::format("the tally with {} is not {}", plural(engine.threads(), "thread"), truth));
    };
    if (counts_of(results.front()) != published_signature || results.front() != bench.signature)
      fail("the signature");
    if (results.back() != reference) fail("the reference kernel's");
  }
}

void check_chances(Benchmark& bench, const Engine& engine) {
  if (!is_quick_to_solve(bench.plan.game)) return;
  Tally all;
  for (const Timings& runs : bench.timings) all += runs.tally;
  const Counts counts = all.counts(bench.plan.game->start);
  if (const auto why = implausibility(counts, engine.exact(bench.plan.game), risk_of_false_alarm)) {
    bench.failed_checks.push_back(*why);
  }
}

Status compare(const Options& options) {
  for (const std::string_view name : options.given) {
    if (name == "compare" || name == "format" || name == "output" || name == "plot") continue;
    throw bad_input("--{}: does not apply to bench --compare, which runs nothing", name);
  }
  if (options.files.empty())
    throw bad_input("--compare needs saved results: ttt-par bench --compare A.json B.json");
  Destination destination(options, options.files);
  const std::vector<SavedBenchmark> saved(options.files.begin(), options.files.end());
  destination.show(comparison_view(saved));
  if (destination.picture) destination.picture->draw(comparison_chart(saved));
  return Status::done;
}

}  // namespace

Status run_bench(const Options& options, const Platform& platform) {
  if (options.compare) return compare(options);
  if (!options.files.empty())
    throw bad_input("{} is one word too many; only bench --compare takes files",
                    quote(options.files.front()));
  Benchmark bench;
  bench.plan = make_plan(options);
  Destination destination(options);
  bench.label = options.label;
  bench.date = fmt::format("{:%Y-%m-%dT%H:%M:%SZ}", fmt::gmtime(std::time(nullptr)));
  bench.machine = describe_machine();
  bench.is_cluster = platform.is_cluster;

  const std::vector<Engine> engines = make_engines(options, platform, bench.machine);
  bench.simd = engines.front().simd();
  bench.device = engines.front().device();
  place_engines(bench, options.bind, engines, platform);
  // A warm-up takes about as long as a run.
  const double turns = static_cast<double>(engines.size()) * (bench.plan.runs + 1);
  bench.plan.seconds = options.duration.value_or(std::max(seconds_in_all / turns, least_seconds));
  check_tallies(bench, engines);
  {
    ProgressBar progress_bar(options.progress, platform.is_cluster);
    bench.timings =
        measure_scaling(bench.plan, engines, std::bind_front(&ProgressBar::update, &progress_bar));
  }
  check_chances(bench, engines.back());

  destination.show(bench_view(bench));
  warn_of_runs(bench);
  const bool has_just_said_it = options.output == "-" && destination.format == Format::text;
  if (!has_just_said_it) {
    for (const std::string& doubt : bench.doubts()) tell("warning: " + doubt);
    if (const auto slow = slow_cpus(bench.cpu_speeds())) tell("warning: " + *slow);
  }
  for (const std::string& failed : bench.failed_checks) tell("a check failed: " + failed);
  if (destination.picture) destination.picture->draw(bench_chart(bench));
  return bench.failed_checks.empty() ? Status::done : Status::failed;
}

}  // namespace ttt::cli
