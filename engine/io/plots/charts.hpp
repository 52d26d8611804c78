#pragma once

#include "analysis/openings.hpp"
#include "io/plots/gnuplot.hpp"
#include "io/results/result.hpp"
#include "io/views/bench.hpp"

namespace ttt {

/// The estimates of each outcome, and the lengths of the games.
Chart result_chart(const Result& result);
Chart exact_chart(const Board& start, const Tally& chances);
/// A heat map of the chance that the player to move wins.
Chart openings_chart(const Openings& openings);
Chart bench_chart(const Benchmark& benchmark);

}  // namespace ttt
