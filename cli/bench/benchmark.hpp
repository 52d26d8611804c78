#pragma once

#include <string>
#include <vector>

#include "bench/machine.hpp"
#include "bench/scaling.hpp"

namespace ttt::cli {

struct RankSpeed {
  std::string host;
  std::string cpu_model;
  int threads = 1;
  double games_per_second = 0;
};

/// What a benchmark says of one number of threads, whether it has just run or was saved.
/// The speeds are in games a second.
struct BenchRow {
  int threads = 1;
  double median = 0;
  double slowest = 0;
  double fastest = 0;
  double speed_up = 1;
  double efficiency = 1;
  double seconds = 0;  ///< Of the median run.
  std::optional<double> cpu_use{};
  std::optional<double> serial_fraction{};
  bool is_noisy = false;
  bool is_too_short = false;
  bool shares_cores = false;
  bool exceeds_cpus = false;
  std::string name{};  ///< "one socket" or the like, if it is sure to have run on just that.
  std::vector<RankSpeed> by_rank{};  ///< Only under MPI.
};

/// The one with the most threads that have a CPU each, or else the first.
inline std::size_t scoring_row(std::span<const BenchRow> rows) {
  return std::ranges::find_if(rows.subspan(1), &BenchRow::exceeds_cpus) - rows.begin() - 1;
}

/// A shorter run mostly measures how threads wake and end.
inline constexpr double shortest_trusted_seconds = 0.02;

/// One thread's own speed.
struct ThreadSpeed {
  std::optional<int> cpu;  ///< That it is bound to.
  double games_per_second = 0;
};

struct CpuSpeed {
  int cpu = 0;
  std::string kind;  ///< Of its core.
  double games_per_second = 0;
};

/// A sentence on the CPUs that lag behind those of their kind, if any do.
std::optional<std::string> slow_cpus(std::span<const CpuSpeed> speeds);

/// All that `bench` has measured, and what follows from it.
struct Benchmark {
  std::optional<std::string> label;
  std::string date;
  Machine machine;  ///< With MPI, the first rank's.
  bool is_cluster = false;
  std::string simd;
  std::string device;  ///< Nothing for the CPU.
  ScalingPlan plan;
  Bind bind = Bind::none;
  std::vector<std::vector<Placement>> placements;  ///< By row, and then by rank.
  std::vector<Timings> timings;                    ///< By row.
  Result signature;                                ///< Of the one job that every machine plays.
  std::vector<std::string> failed_checks;

  [[nodiscard]] int ranks() const { return static_cast<int>(placements.front().size()); }
  [[nodiscard]] std::vector<BenchRow> rows() const;
  /// Those on the first machine, the bound ones first.
  [[nodiscard]] std::vector<ThreadSpeed> thread_speeds(std::size_t row) const;
  [[nodiscard]] std::vector<int> bound_cpus(std::size_t row) const;
  /// Sentences, each a reason not to publish the score.
  [[nodiscard]] std::vector<std::string> doubts() const;
  /// Of the bound threads in the score's row.
  [[nodiscard]] std::vector<CpuSpeed> cpu_speeds() const;

 private:
  [[nodiscard]] BenchRow row_at(std::size_t number) const;
  [[nodiscard]] std::string name_of_row(std::size_t row) const;
};

}  // namespace ttt::cli
