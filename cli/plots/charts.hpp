#pragma once

#include "analysis/exact.hpp"
#include "analysis/interval.hpp"
#include "bench/saved.hpp"
#include "plots/gnuplot.hpp"
#include "views/view.hpp"

// The charts that several commands draw, and what all charts have in common.
namespace ttt::cli {

/// The estimates of each outcome and of X's lead, and the games' lengths if they are known. With
/// several variants, a study. The engine plays the first games of a single job again, for its
/// running estimate.
Chart result_chart(const Engine& engine, const std::vector<Result>& results);
Chart bench_chart(const Benchmark& benchmark);
Chart comparison_chart(const std::vector<SavedBenchmark>& saved);

/// From Okabe and Ito's palette, which colour-blind readers can tell apart.
inline constexpr PerOutcome<std::string_view> colours{"#0072b2", "#e69f00", "#009e73"};

inline constexpr std::string_view house_style =
    "set border 3 linecolor '#555555'\n"
    "set tics nomirror out\n"
    "set grid ytics linetype 1 linecolor '#e4e4e4'\n"
    "set key top right reverse Left samplen 2\n";

/// A gnuplot string, which its reader must take as `noenhanced`.
std::string quoted_text(std::string_view text);
/// One in which nothing is special.
std::string literal(std::string_view text);
std::string literal_lines(const std::vector<std::string>& lines);

/// A share or a lead as it is drawn, with all its digits.
Interval in_percent(const Estimate& estimate);

/// "3x3, 3 in a row", the position if it is short, and any other settings.
std::string game_title(const Game& game);

/// How some games ended, by move.
class Endings {
 public:
  Endings() = default;
  explicit Endings(const Chances& chances);

  void add(const Board& start, const Tally& tally);
  /// Stacked bars, with a dot for each move's exact chance if `exact` is given.
  [[nodiscard]] std::string panel(const std::vector<std::string>& title,
                                  const std::optional<Chances>& exact = {}) const;

 private:
  void add(Outcome outcome, int move, double games);
  [[nodiscard]] std::string data(std::string_view name) const;

  std::vector<PerOutcome<double>> by_move_;
  double games_ = 0;
};

}  // namespace ttt::cli
