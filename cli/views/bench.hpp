#pragma once

#include <string>
#include <vector>

#include "bench/machine.hpp"
#include "bench/saved.hpp"
#include "bench/scaling.hpp"
#include "views/view.hpp"

namespace ttt::cli {

struct Benchmark {
  std::optional<std::string> label;
  std::string date;
  Machine machine;  ///< With MPI, the first rank's.
  int ranks = 1;
  std::string simd;
  std::string device;  ///< Nothing for the CPU.
  ScalingPlan plan;
  Bind bind = Bind::none;
  std::vector<std::vector<int>> cpus;  ///< That each row's threads are bound to.
  Scaling scaling;
  Result signature;  ///< Of the one job that every machine plays.
  bool compared_with_exact = false;
  std::vector<std::string> failed_checks;

  /// On all ranks, if their machines are like the first.
  [[nodiscard]] int usable_cpus() const { return machine.usable_cpus * ranks; }
  [[nodiscard]] bool exceeds_cpus(const Timings& run) const {
    return run.threads / ranks > machine.usable_cpus;
  }
  /// "one socket" or the like, if that row is sure to have run on just that.
  [[nodiscard]] std::string name_of_row(std::size_t row) const;
};

inline Number rate_number(double games_per_second) {
  return Number::significant(games_per_second, 6);
}

View bench_view(const Benchmark& benchmark);
View comparison_view(const std::vector<SavedBenchmark>& saved);

}  // namespace ttt::cli
