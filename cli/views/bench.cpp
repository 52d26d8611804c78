#include "views/bench.hpp"

#include "analysis/exact.hpp"
#include "base/text.hpp"
#include "bench/placement.hpp"
#include "game/description.hpp"
#include "ttt/version.hpp"

namespace ttt::cli {
namespace {

Record summary_of(const Benchmark& bench) {
  const Machine& machine = bench.machine;
  return Record()
      .add("cpu_model", machine.cpu_model)
      .add("sockets", machine.allowed.sockets)
      .add("cores", machine.allowed.cores)
      .add("core_kinds", machine.core_kinds)
      .add("hardware_threads", machine.allowed.hardware_threads)
      .add("numa_nodes", machine.allowed.numa_nodes)
      .add("affinity", machine.affinity)
      .add("quota",
           machine.quota ? std::optional(Number::significant(*machine.quota, 6)) : std::nullopt)
      .add("ranks", bench.ranks())
      .add("simd", bench.simd)
      .add("compiler", TTT_COMPILER)
      .add("version", TTT_PAR_VERSION)
      .add_rules(bench.plan.game, bench.plan.game->version)
      .add_list("signature", counts_of(bench.signature))
      .add("checks_passed", bench.failed_checks.empty());
}

Record ending_of(const Benchmark& bench, const BenchRow& score) {
  const auto& [mhz, governor] = bench.machine.clock;
  return Record()
      .add("format", "ttt-par bench")
      .add("label", bench.label)
      .add("date", bench.date)
      .add("score", rate_number(score.median))
      .add("kernel", bench.machine.kernel)
      .add("clock_mhz", mhz ? std::optional(Number::fixed(*mhz, 0)) : std::nullopt)
      .add("governor", governor)
      .add("device", bench.device.empty() ? std::nullopt : std::optional(bench.device))
      .add("bind", bind_names.at(static_cast<std::size_t>(bench.bind)))
      .add("scaling", bench.plan.kind());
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
  if (bench.ranks() > 1) {
    text += fmt::format("Ranks:     {}; the lines above describe the first\n", bench.ranks());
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
         (is_quick_to_solve(bench.plan.game) ? ", and the timed games fit the exact chances\n"
                                             : "\n");
}

Record record_of(const BenchRow& row, const Timings& runs) {
  return Record()
      .add("threads", row.threads)
      .add("games_per_second", rate_number(row.median))
      .add("slowest", rate_number(row.slowest))
      .add("fastest", rate_number(row.fastest))
      .add("speed_up", Number::fixed(row.speed_up, 3))
      .add("efficiency", Number::fixed(row.efficiency, 3))
      .add("noisy", row.is_noisy)
      .add("shares_cores", row.shares_cores)
      .add("exceeds_cpus", row.exceeds_cpus)
      .add("games", runs.games)
      .add_list("seconds", mapped(runs.seconds,
                                  [](double time) { return Number::significant(time, 9).digits; }));
}

Record row_ending_of(const Benchmark& bench, std::size_t number, const BenchRow& row) {
  const auto fixed = [](std::optional<double> share, int places) {
    return share ? std::optional(Number::fixed(*share, places)) : std::nullopt;
  };
  Record record;
  record.add_list("cpus", bench.bound_cpus(number))
      .add("cpu_use", fixed(row.cpu_use, 3))
      .add("serial_fraction", fixed(row.serial_fraction, 6));
  const auto speed_of = [](const ThreadSpeed& one) {
    return rate_number(one.games_per_second).digits;
  };
  if (bench.device.empty()) {
    record.add_list("thread_games_per_second", mapped(bench.thread_speeds(number), speed_of));
  } else {
    record.add("thread_games_per_second", std::nullopt);
  }
  std::vector<Record> ranks;
  for (const auto& [host, cpu_model, threads, speed] : row.by_rank) {
    ranks.emplace_back()
        .add("host", host)
        .add("cpu_model", cpu_model)
        .add("threads", threads)
        .add("games_per_second", rate_number(speed));
  }
  if (bench.is_cluster) record.add_records("by_rank", ranks);
  return record;
}

}  // namespace

View bench_view(const Benchmark& benchmark) {
  const std::vector<BenchRow> rows = benchmark.rows();
  const BenchRow& score = rows[scoring_row(rows)];
  View view{
      .summary = summary_of(benchmark), .rows_key = "runs", .ending = ending_of(benchmark, score)};
  view.last.add("host", benchmark.machine.host).add_texts("doubts", benchmark.doubts());
  view.last.add_texts("cpu_kinds", mapped(benchmark.cpu_speeds(), &CpuSpeed::kind));
  for (std::size_t row = 0; row < rows.size(); ++row) {
    view.rows.push_back(record_of(rows[row], benchmark.timings[row]));
    view.row_endings.push_back(row_ending_of(benchmark, row, rows[row]));
  }

  const Timings& first = benchmark.timings.front();
  view.text = fmt::format(
      "{}\n{}\n{}; speed-up is against {}.\n"
      "Serial is the share of serial work that would explain the speed-up (Karp and Flatt).\n"
      "{}{}{}",
      heading(benchmark), scaling_table(rows),
      first.seconds.size() == 1 ? "One run each, which cannot show noise"
                                : "Medians of " + plural(first.seconds.size(), "run"),
      plural(first.threads, "thread"),
      score_lines(score, benchmark.doubts(), benchmark.cpu_speeds()), check_lines(benchmark),
      rank_table(score));
  return view;
}

}  // namespace ttt::cli
