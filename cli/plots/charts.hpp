#pragma once

#include "plots/gnuplot.hpp"
#include "views/bench.hpp"
#include "views/views.hpp"

namespace ttt::cli {

/// The estimates of each outcome, and the lengths of the games. With several games, a study.
/// The engine plays the first games of a single job again, for its running estimate.
Chart result_chart(const Engine& engine, const std::vector<Result>& results);
/// A row for each game, with its chances and its mean length. Jobs of one game are pooled.
Chart study_chart(const Engine& engine, const std::vector<Result>& results);
Chart study_chart(std::span<const Solved> study);
Chart exact_chart(const Chances& chances);
/// A heat map of the chance that the player to move wins.
Chart openings_chart(const Game& game, const std::vector<Opening>& openings);
Chart bench_chart(const Benchmark& benchmark);
Chart comparison_chart(const std::vector<SavedBenchmark>& saved);

}  // namespace ttt::cli
