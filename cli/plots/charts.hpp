#pragma once

#include "plots/gnuplot.hpp"
#include "views/bench.hpp"
#include "views/exact.hpp"

namespace ttt::cli {

/// The estimates of each outcome, and the lengths of the games. With several games, a study.
Chart result_chart(const std::vector<Result>& results);
/// A row for each game, with its chances and its mean length. Jobs of one game are pooled.
Chart study_chart(const std::vector<Result>& results);
Chart study_chart(std::span<const Solved> study);
Chart exact_chart(const Chances& chances);
/// A heat map of the chance that the player to move wins.
Chart openings_chart(const Game& game, const std::vector<Opening>& openings);
Chart bench_chart(const Benchmark& benchmark);
Chart comparison_chart(const std::vector<SavedBenchmark>& saved);

}  // namespace ttt::cli
