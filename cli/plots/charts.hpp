#pragma once

#include "plots/gnuplot.hpp"
#include "views/bench.hpp"

namespace ttt::cli {

/// The estimates of each outcome, and the lengths of the games.
Chart result_chart(const std::vector<Result>& results);
Chart exact_chart(const Chances& chances);
/// A heat map of the chance that the player to move wins.
Chart openings_chart(const Game& game, const std::vector<Opening>& openings);
Chart bench_chart(const Benchmark& benchmark);
Chart comparison_chart(const std::vector<SavedBenchmark>& saved);

}  // namespace ttt::cli
