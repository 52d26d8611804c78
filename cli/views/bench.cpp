#include "views/bench.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"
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
      .add_game(bench.game, true)
      .add_list("signature", counts_of(bench.signature))
      .add("checks_passed", bench.failed_checks.empty());
  if (!bench.device.empty()) record.add("device", bench.device);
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
  return text + "Checked:   every thread count gives the same tally" +
         (bench.compared_with_exact ? ", and the timed games fit the exact chances\n" : "\n");
}

void add_run(const Benchmark& bench, const Timings& run, TextTable& table, View& view) {
  const double speed_up = bench.scaling.speed_up(run);
  const double efficiency = speed_up / bench.scaling.ideal_speed_up(run);
  const int threads_here = run.threads / bench.ranks;
  const bool exceeds_cpus = threads_here > bench.machine.usable_cpus;
  const bool shares_cores =
      std::min(threads_here, bench.machine.hardware_threads) > bench.machine.cores;

  std::vector<std::string_view> marks;
  if (exceeds_cpus) marks.emplace_back("more threads than CPUs");
  if (shares_cores && !exceeds_cpus) marks.emplace_back("threads share cores");
  if (run.is_noisy()) marks.emplace_back("noisy");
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
      .add("exceeds_cpus", exceeds_cpus)
      .add("games", run.games)
      .add_list("seconds", timings);
}

}  // namespace

View bench_view(const Benchmark& benchmark) {
  View view{.text = {}, .summary = summary_of(benchmark), .rows_key = "runs", .rows = {}};
  TextTable table{{"threads", "games/s", "slowest", "fastest", "speed-up", "efficiency"}};
  for (const Timings& run : benchmark.scaling.timings) add_run(benchmark, run, table, view);

  const Timings& first = benchmark.scaling.timings.front();
  view.text = fmt::format("{}\n{}\nMedians of {}; speed-up is against {}.\n{}", heading(benchmark),
                          align(table), plural(first.seconds.size(), "run"),
                          plural(first.threads, "thread"), check_lines(benchmark));
  return view;
}

}  // namespace ttt::cli
