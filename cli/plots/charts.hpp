#pragma once

#include "analysis/exact.hpp"
#include "bench/saved.hpp"
#include "plots/gnuplot.hpp"
#include "views/view.hpp"

// The charts that several commands draw, and what all charts have in common.
namespace ttt::cli {

/// A game of a job file, with its chances if they are within reach, and any games that were played.
struct StudyRow {
  Game game;
  std::optional<Chances> chances{};
  Tally played{};

  /// The exact value of one of `figure_names`.
  [[nodiscard]] std::optional<Ratio> exact(std::size_t figure) const {
    if (!chances) return std::nullopt;
    return figure < outcomes.size() ? (*chances)->of(outcomes[figure]) : (*chances)->mean_length();
  }
};

/// The estimates of each outcome, and the lengths of the games. With several games, a study.
/// The engine plays the first games of a single job again, for its running estimate.
Chart result_chart(const Engine& engine, const std::vector<Result>& results);
/// A row for each game, with its chances and its mean length. Jobs of one game are pooled.
Chart study_chart(const Engine& engine, const std::vector<Result>& results);
Chart study_chart(std::span<const StudyRow> all, std::string_view legend);
Chart bench_chart(const Benchmark& benchmark);
Chart comparison_chart(const std::vector<SavedBenchmark>& saved);

/// From Okabe and Ito's palette, which colour-blind readers can tell apart.
inline constexpr PerOutcome<std::string_view> colours{"#0072b2", "#e69f00", "#009e73"};

inline constexpr std::string_view house_style =
    "set border 3 linecolor '#555555'\n"
    "set tics nomirror out\n"
    "set grid ytics linetype 1 linecolor '#e4e4e4'\n"
    "set key top right reverse Left samplen 2\n";

/// A gnuplot string in which nothing is special.
std::string literal(std::string_view text);
std::string literal_lines(const std::vector<std::string>& lines);

/// "3x3, 3 in a row", the position if it is short, and any other settings.
std::string game_title(const Game& game);

/// How some games ended, by move.
class Endings {
 public:
  Endings() = default;
  explicit Endings(const Chances& chances);

  void add(const Board& start, const Tally& tally);
  /// Stacked bars, with a dot for each move's exact chance if `exact` is given.
  [[nodiscard]] std::string panel(std::string_view title,
                                  const std::optional<Chances>& exact = {}) const;

 private:
  void add(Outcome outcome, int move, double games);
  [[nodiscard]] std::string data(std::string_view name) const;

  std::vector<PerOutcome<double>> by_move_;
  double games_ = 0;
};

}  // namespace ttt::cli
