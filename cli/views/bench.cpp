#include "views/bench.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"
#include "bench/placement.hpp"
#include "ttt/version.hpp"

namespace ttt::cli {
namespace {

Record summary_of(const Benchmark& bench) {
  const Machine& machine = bench.machine;
  Record record;
  record.add("cpu_model", machine.cpu_model)
      .add("sockets", machine.allowed.sockets)
      .add("cores", machine.allowed.cores)
      .add("core_kinds", machine.core_kinds)
      .add("hardware_threads", machine.allowed.hardware_threads)
      .add("numa_nodes", machine.allowed.numa_nodes)
      .add("affinity", machine.affinity)
      .add("quota",
           machine.quota ? std::optional(Number::significant(*machine.quota, 6)) : std::nullopt)
      .add("ranks", bench.ranks)
      .add("simd", bench.simd)
      .add("compiler", TTT_COMPILER)
      .add("version", TTT_PAR_VERSION)
      .add_rules(bench.plan.game, bench.plan.game->version)
      .add_list("signature", counts_of(bench.signature))
      .add("checks_passed", bench.failed_checks.empty());
  return record;
}

// The run with the most threads that have a CPU each.
const Timings& scoring_run(const Benchmark& bench) {
  const std::vector<Timings>& runs = bench.scaling.timings;
  return *std::prev(std::find_if(runs.begin() + 1, runs.end(),
                                 [&](const Timings& run) { return bench.exceeds_cpus(run); }));
}

Record ending_of(const Benchmark& bench) {
  const auto& [mhz, governor] = bench.machine.clock;
  Record record;
  record.add("format", bench_format)
      .add("label", bench.label)
      .add("date", bench.date)
      .add("score", rate_number(scoring_run(bench).median()))
      .add("kernel", bench.machine.kernel)
      .add("clock_mhz", mhz ? std::optional(Number::fixed(*mhz, 0)) : std::nullopt)
      .add("governor", governor)
      .add("device", bench.device.empty() ? std::nullopt : std::optional(bench.device))
      .add("bind", bind_names.at(static_cast<std::size_t>(bench.bind)))
      .add("scaling", bench.plan.kind());
  return record;
}

// "2 cores", or "1 of 2 cores".
std::string share_text(const Machine& machine, int Machine::Parts::* part, std::string_view noun) {
  std::string whole = plural(machine.whole.*part, noun);
  if (machine.allowed.*part == machine.whole.*part) return whole;
  return fmt::format("{} of {}", machine.allowed.*part, whole);
}

std::string method_lines(const Benchmark& bench) {
  constexpr std::array<std::string_view, 3> bindings{
      "close, one NUMA node's cores before the next", "spread, the NUMA nodes in turn",
      "none, so threads run wherever the system puts them"};
  const ScalingPlan& plan = bench.plan;
  return fmt::format(
      "Scaling:   {}, {} {}\nBinding:   {}{}\n", plan.kind(),
      plan.games ? plural(*plan.games, "game") : fmt::format("about {:.3g} s", plan.seconds),
      plan.is_per_thread ? "for each thread of a run" : "for each run",
      bindings.at(static_cast<std::size_t>(bench.bind)),
      bench.machine.is_made_up ? " (only planned, since hwloc's machine is a made-up one)" : "");
}

std::string heading(const Benchmark& bench) {
  using Parts = Machine::Parts;
  const Machine& machine = bench.machine;
  std::string text = fmt::format(
      "CPU:       {}\n"
      "Topology:  {}, {} ({}), {}, {}\n"
      "Allowed:   CPUs {}, {}\n"
      "Build:     ttt-par {}, {}, vector target {}\n"
      "Board:     {}\n",
      machine.cpu_model, share_text(machine, &Parts::sockets, "socket"),
      share_text(machine, &Parts::cores, "core"), machine.core_kinds,
      share_text(machine, &Parts::hardware_threads, "hardware thread"),
      share_text(machine, &Parts::numa_nodes, "NUMA node"), machine.affinity,
      machine.quota ? fmt::format("a quota of {:g}", *machine.quota) : "no quota", TTT_PAR_VERSION,
      TTT_COMPILER, bench.simd, describe(bench.plan.game));
  text += fmt::format(
      "System:    {}, {}, {}\nDate:      {}\n", printable(machine.kernel),
      machine.clock.mhz ? fmt::format("{:.0f} MHz", *machine.clock.mhz) : "clock unknown",
      "governor " + machine.clock.governor.value_or("unknown"), bench.date);
  if (bench.label) text += "Label:     " + printable(*bench.label) + '\n';
  if (!bench.device.empty()) text += "Device:    " + bench.device + '\n';
  if (bench.ranks > 1) {
    text += fmt::format("Ranks:     {}; the lines above describe the first\n", bench.ranks);
  }
  return text + method_lines(bench);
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

bool shares_cores(const Benchmark& bench, const Timings& run) {
  const Machine::Parts& parts = bench.machine.allowed;
  return std::min(run.threads / bench.ranks, parts.hardware_threads) > parts.cores;
}

std::string remarks_on(const Benchmark& bench, std::size_t row) {
  const Timings& run = bench.scaling.timings[row];
  std::vector<std::string> remarks{bench.name_of_row(row)};
  if (bench.exceeds_cpus(run)) {
    remarks.emplace_back("more threads than CPUs");
  } else if (shares_cores(bench, run)) {
    remarks.emplace_back("threads share cores");
  }
  if (run.is_noisy()) remarks.emplace_back(run.is_too_short() ? "too short, noisy" : "noisy");
  std::erase(remarks, "");
  return join(remarks, ", ");
}

void add_run(const Benchmark& bench, std::size_t row, TextTable& table, View& view) {
  const Timings& run = bench.scaling.timings[row];
  const double speed_up = bench.scaling.speed_up(run);
  const double efficiency = speed_up / bench.scaling.ideal_speed_up(run);
  const std::optional<double> serial = bench.scaling.serial_fraction(run);
  table.push_back({std::to_string(run.threads), rounded_count(run.median()),
                   rounded_count(run.slowest()), rounded_count(run.fastest()),
                   fmt::format("{:.2f}", speed_up), fmt::format("{:.0f}%", 100 * efficiency),
                   fmt::format("{:.3g}", run.median_seconds()),
                   fmt::format("{:.0f}%", 100 * run.cpu_use()),
                   serial ? fmt::format("{:.2f}%", 100 * *serial) : "", remarks_on(bench, row)});

  std::vector<std::string> timings(run.seconds.size());
  std::ranges::transform(run.seconds, timings.begin(),
                         [](double seconds) { return Number::significant(seconds, 9).digits; });
  view.rows.emplace_back()
      .add("threads", run.threads)
      .add("games_per_second", rate_number(run.median()))
      .add("slowest", rate_number(run.slowest()))
      .add("fastest", rate_number(run.fastest()))
      .add("speed_up", Number::fixed(speed_up, 3))
      .add("efficiency", Number::fixed(efficiency, 3))
      .add("noisy", run.is_noisy())
      .add("shares_cores", shares_cores(bench, run))
      .add("exceeds_cpus", bench.exceeds_cpus(run))
      .add("games", run.games)
      .add_list("seconds", timings);
  view.row_endings.emplace_back()
      .add_list("cpus", bench.cpus[row])
      .add("cpu_use", Number::fixed(run.cpu_use(), 3))
      .add("serial_fraction", serial ? std::optional(Number::fixed(*serial, 6)) : std::nullopt);
}

}  // namespace

std::string Benchmark::name_of_row(std::size_t row) const {
  const int threads = scaling.timings[row].threads;
  if (ranks > 1 || !device.empty()) return "";
  if (std::cmp_equal(threads, machine.cpus.size()))  // Bound or not, they have no other place.
    return name_of_part(cpus_for(threads, machine, Bind::close), machine);
  return std::cmp_equal(threads, cpus[row].size()) ? name_of_part(cpus[row], machine) : "";
}

View bench_view(const Benchmark& benchmark) {
  View view{.text = {},
            .summary = summary_of(benchmark),
            .rows_key = "runs",
            .rows = {},
            .ending = ending_of(benchmark)};
  TextTable table{{"threads", "games/s", "slowest", "fastest", "speed-up", "efficiency", "seconds",
                   "CPU use", "serial"}};
  for (std::size_t row = 0; row < benchmark.cpus.size(); ++row)
    add_run(benchmark, row, table, view);

  const Timings& first = benchmark.scaling.timings.front();
  view.text = fmt::format(
      "{}\n{}\n{}; speed-up is against {}.\n"
      "Serial is the share of serial work that would explain the speed-up (Karp and Flatt).\n"
      "Score:     {} games/s, with {}\n{}",
      heading(benchmark), align(table),
      first.seconds.size() == 1 ? "One run each, which cannot show noise"
                                : "Medians of " + plural(first.seconds.size(), "run"),
      plural(first.threads, "thread"), rounded_count(scoring_run(benchmark).median()),
      plural(scoring_run(benchmark).threads, "thread"), check_lines(benchmark));
  return view;
}

}  // namespace ttt::cli
