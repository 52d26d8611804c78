#pragma once

#include <string>
#include <vector>

#include "bench/benchmark.hpp"
#include "bench/saved.hpp"
#include "views/view.hpp"

namespace ttt::cli {

inline Number rate_number(double games_per_second) {
  return Number::significant(games_per_second, 6);
}

/// A row for each number of threads.
std::string scaling_table(std::span<const BenchRow> rows);
/// The score, its doubts, and any slow CPUs.
std::string score_lines(const BenchRow& score, const std::vector<std::string>& doubts,
                        std::span<const CpuSpeed> speeds);
/// The slowest ranks, after an empty line. Nothing without MPI.
std::string rank_table(const BenchRow& score);

View bench_view(const Benchmark& benchmark);
View comparison_view(const std::vector<SavedBenchmark>& saved);

}  // namespace ttt::cli
