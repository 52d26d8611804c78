#pragma once

#include <string>
#include <vector>

#include "bench/machine.hpp"
#include "bench/row.hpp"
#include "bench/scaling.hpp"

namespace ttt::cli {

/// One thread's own speed.
struct ThreadSpeed {
  std::optional<int> cpu;  ///< That it is bound to.
  double games_per_second = 0;
};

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
  Scaling scaling;
  Result signature;  ///< Of the one job that every machine plays.
  bool compared_with_exact = false;
  std::vector<std::string> failed_checks;

  [[nodiscard]] int ranks() const { return static_cast<int>(placements.front().size()); }
  [[nodiscard]] std::vector<BenchRow> rows() const;
  /// Those on the first machine, the bound ones first.
  [[nodiscard]] std::vector<ThreadSpeed> thread_speeds(std::size_t row) const;
  [[nodiscard]] std::vector<int> bound_cpus(std::size_t row) const;
  /// Sentences, each a reason not to publish the score.
  [[nodiscard]] std::vector<std::string> doubts() const;
  /// A sentence on the CPUs whose threads lag behind those on their kind of core, in the score's
  /// row.
  [[nodiscard]] std::optional<std::string> slow_cpus() const;

 private:
  [[nodiscard]] BenchRow row_at(std::size_t row) const;
  [[nodiscard]] std::string name_of_row(std::size_t row) const;
};

}  // namespace ttt::cli
