#pragma once

#include <algorithm>
#include <optional>
#include <span>
#include <string>
#include <vector>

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

}  // namespace ttt::cli
