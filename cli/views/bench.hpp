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
  Game game;
  Scaling scaling;
  Result signature;  ///< Of the one job that every machine plays.
  bool compared_with_exact = false;
  std::vector<std::string> failed_checks;
};

View bench_view(const Benchmark& benchmark);
View comparison_view(const std::vector<SavedBenchmark>& saved);

}  // namespace ttt::cli
