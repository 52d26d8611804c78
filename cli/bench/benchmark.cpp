#include "bench/benchmark.hpp"

#include <cmath>
#include <map>
#include <numeric>

#include "base/text.hpp"
#include "bench/placement.hpp"

namespace ttt::cli {
namespace {

// In games per second.
double median_speed(const Timings& runs) {
  std::vector<double> sorted = runs.seconds;
  std::ranges::sort(sorted);
  const auto speed = [&](std::size_t i) { return static_cast<double>(runs.games) / sorted[i]; };
  return (speed((sorted.size() - 1) / 2) + speed(sorted.size() / 2)) / 2;
}

// Karp and Flatt's: the share of serial work that would explain the speed-up by Amdahl's law. None
// if no share would, since more threads were slower.
std::optional<double> serial_fraction(double speed_up, double ideal) {
  if (ideal == 1 || speed_up < 1) return std::nullopt;
  return std::max((1 / speed_up - 1 / ideal) / (1 - 1 / ideal), 0.0);
}

}  // namespace

std::vector<BenchRow> Benchmark::rows() const {
  std::vector<BenchRow> all(placements.size());
  for (std::size_t row = 0; row < all.size(); ++row) all[row] = row_at(row);
  return all;
}

BenchRow Benchmark::row_at(std::size_t number) const {
  const Timings& runs = timings[number];
  const auto games = static_cast<double>(runs.games);
  const double ideal_speed_up = static_cast<double>(runs.threads) / timings.front().threads;
  BenchRow row{.threads = runs.threads,
               .median = median_speed(runs),
               .slowest = games / std::ranges::max(runs.seconds),
               .fastest = games / std::ranges::min(runs.seconds),
               .name = name_of_row(number)};
  row.speed_up = row.median / median_speed(timings.front());
  row.efficiency = row.speed_up / ideal_speed_up;
  row.seconds = games / row.median;
  row.cpu_use =
      runs.cpu_seconds / std::reduce(runs.seconds.begin(), runs.seconds.end()) / runs.threads;
  row.is_too_short = runs.fell_short || row.seconds < shortest_trusted_seconds;
  row.is_noisy = row.is_too_short || row.fastest - row.slowest > 0.1 * row.median;
  row.shares_cores =
      std::min(runs.threads / ranks(), machine.allowed.hardware_threads) > machine.allowed.cores;
  // Threads are of no account on a device.
  row.exceeds_cpus =
      device.empty() && std::ranges::any_of(placements[number], &Placement::exceeds_cpus);
  if (!row.exceeds_cpus) row.serial_fraction = serial_fraction(row.speed_up, ideal_speed_up);
  for (std::size_t rank = 0; is_cluster && rank < runs.efforts.size(); ++rank) {
    const Placement& place = placements[number][rank];
    row.by_rank.push_back(
        {place.host, place.cpu_model, place.threads, runs.efforts[rank].whole.games_per_second()});
  }
  return row;
}

std::string Benchmark::name_of_row(std::size_t row) const {
  const int threads = timings[row].threads;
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
    std::vector<Effort> efforts = timings[row].efforts.at(rank++).by_thread;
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
  if (timings.front().seconds.size() == 1)
    all.emplace_back("The score is from a single run, so its spread is unknown.");
  if (const double use = score.cpu_use.value_or(1); device.empty() && use < 0.9)
    all.push_back(fmt::format("The score's CPU use was only {:.0f}%.", std::min(100 * use, 89.0)));
  if (score.exceeds_cpus) all.emplace_back("The score has more threads than CPUs.");
  if (machine.is_made_up)
    all.emplace_back("The machine's description is made up: hwloc did not read it from this one.");
  if (!failed_checks.empty()) all.emplace_back("The machine failed its checks.");
  return all;
}

std::vector<CpuSpeed> Benchmark::cpu_speeds() const {
  std::vector<CpuSpeed> speeds;
  for (const auto& [number, speed] : thread_speeds(scoring_row(rows()))) {
    if (!number || machine.is_made_up) continue;
    // Another rank may have CPUs that the first may not use, and knows nothing of.
    const auto cpu = std::ranges::find(machine.cpus, *number, &Cpu::number);
    speeds.push_back(
        {*number, (cpu != machine.cpus.end() ? *cpu : machine.cpus.front()).kind, speed});
  }
  return speeds;
}

std::optional<std::string> slow_cpus(std::span<const CpuSpeed> speeds) {
  constexpr std::size_t most_named = 10;
  std::map<std::string, std::multimap<double, int>> by_kind;  // The CPUs, by their speeds.
  for (const auto& [number, kind, speed] : speeds) {
    if (speed > 0) by_kind[kind].emplace(speed, number);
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
