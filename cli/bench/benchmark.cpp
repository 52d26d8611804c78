#include "bench/benchmark.hpp"

#include <fmt/format.h>

#include <cmath>
#include <map>

#include "base/text.hpp"
#include "bench/placement.hpp"

namespace ttt::cli {

std::vector<BenchRow> Benchmark::rows() const {
  std::vector<BenchRow> all(placements.size());
  for (std::size_t row = 0; row < all.size(); ++row) all[row] = row_at(row);
  return all;
}

BenchRow Benchmark::row_at(std::size_t row) const {
  const Timings& runs = scaling.timings[row];
  // Threads are of no account on a device.
  const bool exceeds_cpus =
      device.empty() && std::ranges::any_of(placements[row], &Placement::exceeds_cpus);
  const Machine::Parts& parts = machine.allowed;
  std::vector<RankSpeed> by_rank;
  for (std::size_t rank = 0; is_cluster && rank < runs.efforts.size(); ++rank) {
    const Placement& place = placements[row][rank];
    by_rank.push_back(
        {place.host, place.cpu_model, place.threads, runs.efforts[rank].whole.games_per_second()});
  }
  return {.threads = runs.threads,
          .median = runs.median(),
          .slowest = runs.slowest(),
          .fastest = runs.fastest(),
          .speed_up = scaling.speed_up(runs),
          .efficiency = scaling.speed_up(runs) / scaling.ideal_speed_up(runs),
          .seconds = runs.median_seconds(),
          .cpu_use = runs.cpu_use(),
          .serial_fraction = exceeds_cpus ? std::nullopt : scaling.serial_fraction(runs),
          .is_noisy = runs.is_noisy(),
          .is_too_short = runs.is_too_short(),
          .shares_cores = std::min(runs.threads / ranks(), parts.hardware_threads) > parts.cores,
          .exceeds_cpus = exceeds_cpus,
          .name = name_of_row(row),
          .by_rank = by_rank};
}

std::string Benchmark::name_of_row(std::size_t row) const {
  const int threads = scaling.timings[row].threads;
  if (ranks() > 1 || !device.empty()) return "";
  if (std::cmp_equal(threads, machine.cpus.size()))  // Bound or not, they have no other place.
    return name_of_part(cpus_for(threads, machine, Bind::close), machine);
  const std::vector<int> cpus = bound_cpus(row);
  return std::cmp_equal(threads, cpus.size()) ? name_of_part(cpus, machine) : "";
}

std::vector<ThreadSpeed> Benchmark::thread_speeds(std::size_t row) const {
  std::vector<ThreadSpeed> speeds;
  std::vector<ThreadSpeed> unbound;
  for (std::size_t rank = 0; const Placement& place : placements[row]) {
    std::vector<Effort> efforts = scaling.timings[row].efforts.at(rank++).by_thread;
    efforts.resize(place.is_on_first_machine ? place.threads : 0);
    for (std::size_t seat = 0; seat < efforts.size(); ++seat) {
      const double speed = efforts[seat].games_per_second();
      seat < place.cpus.size() ? speeds.push_back({place.cpus[seat], speed})
                               : unbound.push_back({std::nullopt, speed});
    }
  }
  speeds.insert(speeds.end(), unbound.begin(), unbound.end());
  return speeds;
}

std::vector<int> Benchmark::bound_cpus(std::size_t row) const {
  std::vector<int> cpus;
  for (const ThreadSpeed& thread : thread_speeds(row)) {
    if (thread.cpu) cpus.push_back(*thread.cpu);
  }
  return cpus;
}

std::vector<std::string> Benchmark::doubts() const {
  const BenchRow score = row_at(scoring_row(rows()));
  std::vector<std::string> all;
  if (score.is_too_short) {
    all.emplace_back("The score has runs that are too short to measure a machine.");
  } else if (score.is_noisy) {
    all.push_back(fmt::format("The score is noisy: its runs were {:.0f}% apart.",
                              std::ceil(100 * (score.fastest - score.slowest) / score.median)));
  }
  if (const double use = score.cpu_use.value_or(1); device.empty() && use < 0.9)
    all.push_back(fmt::format("The score's CPU use was only {:.0f}%.", std::min(100 * use, 89.0)));
  if (score.exceeds_cpus) all.emplace_back("The score has more threads than CPUs.");
  if (machine.is_made_up)
    all.emplace_back("The machine's description is made up: hwloc did not read it from this one.");
  if (!failed_checks.empty()) all.emplace_back("The machine failed its checks.");
  return all;
}

std::optional<std::string> Benchmark::slow_cpus() const {
  constexpr std::size_t most_named = 10;
  std::map<std::string, std::multimap<double, int>> by_kind;  // The CPUs, by their speeds.
  for (const auto& [number, speed] : thread_speeds(scoring_row(rows()))) {
    if (!number || speed == 0 || machine.is_made_up) continue;
    // Another rank may have CPUs that the first may not use, and knows nothing of.
    const auto cpu = std::ranges::find(machine.cpus, *number, &Cpu::number);
    by_kind[(cpu != machine.cpus.end() ? *cpu : machine.cpus.front()).kind].emplace(speed, *number);
  }
  std::multimap<double, int> slow;  // By their shares of the median.
  for (const auto& [kind, cpus] : by_kind) {
    const double median = std::next(cpus.begin(), std::ssize(cpus) / 2)->first;
    for (const auto& [speed, number] : cpus) {
      if (speed < 0.9 * median) slow.emplace(speed / median, number);
    }
  }
  if (slow.empty()) return std::nullopt;
  std::vector<std::string> names;
  for (const auto& [share, number] : slow)
    names.push_back(fmt::format("CPU {} at {:.0f}%", number, std::floor(100 * share)));
  names.resize(std::min(names.size(), most_named));
  return fmt::format("{} lagged behind the median of {} kind of core: {}{}.",
                     plural(slow.size(), "thread"), slow.size() == 1 ? "its" : "their",
                     join(names, ", "), names.size() < slow.size() ? ", and more" : "");
}

}  // namespace ttt::cli
