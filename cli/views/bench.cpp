#include "views/bench.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"
#include "game/job.hpp"
#include "ttt/version.hpp"

namespace ttt::cli {
namespace {

Number rate(double games_per_second) { return Number::significant(games_per_second, 6); }

Record summary_of(const Benchmark& bench) {
  const Machine& machine = bench.machine;
  Record record;
  record.add("cpu_model", machine.cpu_model)
      .add("sockets", machine.sockets)
      .add("cores", machine.cores)
      .add("core_kinds", machine.core_kinds)
      .add("hardware_threads", machine.hardware_threads)
      .add("numa_nodes", machine.numa_nodes)
      .add("affinity", machine.affinity)
      .add("quota",
           machine.quota ? std::optional(Number::significant(*machine.quota, 6)) : std::nullopt)
      .add("ranks", bench.ranks)
      .add("simd", bench.simd)
      .add("compiler", TTT_COMPILER)
      .add("version", TTT_PAR_VERSION)
      .add_rules(bench.game, bench.game->version)
      .add_list("signature", counts_of(bench.signature))
      .add("checks_passed", bench.failed_checks.empty());
  return record;
}

bool exceeds_cpus(const Benchmark& bench, const Timings& run) {
  return run.threads / bench.ranks > bench.machine.usable_cpus;
}

// The run with the most threads that have a CPU each.
const Timings& scoring_run(const Benchmark& bench) {
  const std::vector<Timings>& runs = bench.scaling.timings;
  return *std::prev(std::find_if(runs.begin() + 1, runs.end(),
                                 [&](const Timings& run) { return exceeds_cpus(bench, run); }));
}

Record ending_of(const Benchmark& bench) {
  const auto& [mhz, governor] = bench.machine.clock;
  Record record;
  record.add("format", bench_format)
      .add("label", bench.label)
      .add("date", bench.date)
      .add("score", rate(scoring_run(bench).median()))
      .add("kernel", bench.machine.kernel)
      .add("clock_mhz", mhz ? std::optional(Number::fixed(*mhz, 0)) : std::nullopt)
      .add("governor", governor)
      .add("device", bench.device.empty() ? std::nullopt : std::optional(bench.device));
  return record;
}

std::string heading(const Benchmark& bench) {
  const Machine& machine = bench.machine;
  std::string text = fmt::format(
      "CPU:       {}\n"
      "Topology:  {}, {} ({}), {}, {}\n"
      "Allowed:   CPUs {}, {}\n"
      "Build:     ttt-par {}, {}, vector target {}\n"
      "Board:     {}\n",
      machine.cpu_model, plural(machine.sockets, "socket"), plural(machine.cores, "core"),
      machine.core_kinds, plural(machine.hardware_threads, "hardware thread"),
      plural(machine.numa_nodes, "NUMA node"), machine.affinity,
      machine.quota ? fmt::format("a quota of {:g}", *machine.quota) : "no quota", TTT_PAR_VERSION,
      TTT_COMPILER, bench.simd, describe(bench.game));
  text += fmt::format(
      "System:    {}, {}, {}\nDate:      {}\n", printable(machine.kernel),
      machine.clock.mhz ? fmt::format("{:.0f} MHz", *machine.clock.mhz) : "clock unknown",
      "governor " + machine.clock.governor.value_or("unknown"), bench.date);
  if (bench.label) text += "Label:     " + printable(*bench.label) + '\n';
  if (!bench.device.empty()) text += "Device:    " + bench.device + '\n';
  if (bench.ranks > 1) {
    text += fmt::format("Ranks:     {}; the lines above describe the first\n", bench.ranks);
  }
  return text;
}

std::string check_lines(const Benchmark& bench) {
  const auto [x_wins, o_wins, draws] = counts_of(bench.signature);
  std::string text =
      fmt::format("Signature: X {}, O {}, draws {} (seed {}, {} games on 3x3)\n", x_wins, o_wins,
                  draws, bench.signature.job.seed, bench.signature.job.games);
  for (const std::string& failed : bench.failed_checks) text += "FAILED:    " + failed + '\n';
  if (!bench.failed_checks.empty()) return text;
  return text + "Checked:   every thread count gives the published signature" +
         (bench.compared_with_exact ? ", and the timed games fit the exact chances\n" : "\n");
}

void add_run(const Benchmark& bench, const Timings& run, TextTable& table, View& view) {
  const double speed_up = bench.scaling.speed_up(run);
  const double efficiency = speed_up / bench.scaling.ideal_speed_up(run);
  const int threads_here = run.threads / bench.ranks;
  const bool is_crowded = exceeds_cpus(bench, run);
  const bool shares_cores =
      std::min(threads_here, bench.machine.hardware_threads) > bench.machine.cores;

  std::vector<std::string_view> marks;
  if (is_crowded) marks.emplace_back("more threads than CPUs");
  if (shares_cores && !is_crowded) marks.emplace_back("threads share cores");
  if (run.is_noisy()) marks.emplace_back(run.is_too_short ? "too short, noisy" : "noisy");
  table.push_back({std::to_string(run.threads), rounded_count(run.median()),
                   rounded_count(run.slowest()), rounded_count(run.fastest()),
                   fmt::format("{:.2f}", speed_up), fmt::format("{:.0f}%", 100 * efficiency),
                   join(marks, ", ")});

  std::vector<std::string> timings(run.seconds.size());
  std::ranges::transform(run.seconds, timings.begin(),
                         [](double seconds) { return Number::significant(seconds, 9).digits; });
  view.rows.emplace_back()
      .add("threads", run.threads)
      .add("games_per_second", rate(run.median()))
      .add("slowest", rate(run.slowest()))
      .add("fastest", rate(run.fastest()))
      .add("speed_up", Number::fixed(speed_up, 3))
      .add("efficiency", Number::fixed(efficiency, 3))
      .add("noisy", run.is_noisy())
      .add("shares_cores", shares_cores)
      .add("exceeds_cpus", is_crowded)
      .add("games", run.games)
      .add_list("seconds", timings);
}

}  // namespace

View bench_view(const Benchmark& benchmark) {
  View view{.text = {},
            .summary = summary_of(benchmark),
            .rows_key = "runs",
            .rows = {},
            .ending = ending_of(benchmark)};
  TextTable table{{"threads", "games/s", "slowest", "fastest", "speed-up", "efficiency"}};
  for (const Timings& run : benchmark.scaling.timings) add_run(benchmark, run, table, view);

  const Timings& first = benchmark.scaling.timings.front();
  view.text = fmt::format(
      "{}\n{}\nMedians of {}; speed-up is against {}.\nScore:     {} games/s, with {}\n{}",
      heading(benchmark), align(table), plural(first.seconds.size(), "run"),
      plural(first.threads, "thread"), rounded_count(scoring_run(benchmark).median()),
      plural(scoring_run(benchmark).threads, "thread"), check_lines(benchmark));
  return view;
}

View comparison_view(const std::vector<SavedBenchmark>& saved) {
  View view{.text = {}, .summary = {}, .rows_key = "results", .rows = {}};
  TextTable table{
      {"result", "score, games/s", "against the first", "threads", "target", "CPU or device"}};
  std::string remarks;
  for (const SavedBenchmark& one : saved) {
    const double relative = one.score / saved.front().score;
    const std::optional<std::string> why_not = one.incomparable_with(saved.front());
    if (why_not) remarks += fmt::format("Not comparable: {} {}.\n", printable(one.name), *why_not);
    table.push_back({printable(one.name), rounded_count(one.score), fmt::format("{:.2f}", relative),
                     std::to_string(one.threads), printable(one.simd), printable(one.processor)});
    view.rows.emplace_back()
        .add("label", one.name)
        .add("score", rate(one.score))
        .add("relative", Number::fixed(relative, 3))
        .add("threads", one.threads)
        .add("simd", one.simd)
        .add("processor", one.processor)
        .add("version", one.version)
        .add_rules(one.game, version_for(saved))
        .add("not_comparable", why_not);
  }
  view.summary.add("comparable", remarks.empty());
  view.text = fmt::format("Board: {}\n\n{}{}{}", describe(saved.front().game), align(table),
                          remarks.empty() ? "" : "\n", remarks);
  return view;
}

}  // namespace ttt::cli
