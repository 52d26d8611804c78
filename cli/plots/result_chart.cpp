#include <algorithm>
#include <cmath>

#include "analysis/exact.hpp"
#include "base/text.hpp"
#include "experiment/quick_chances.hpp"
#include "plots/charts.hpp"
#include "plots/study.hpp"

namespace ttt::cli {
namespace {

constexpr std::size_t most_jobs_drawn_singly = 50;

// So many of a job's games can be played again in a few seconds.
std::uint64_t quickly_replayed(const Game& game) {
  const std::uint64_t cells = game->start.size().cells();
  if (game->rules.rng->is_sequential) return 20'000'000;
  if (!game->is_plain()) return 300'000'000 / cells;
  return game->is_lab_game ? 4'000'000'000 : 3'000'000'000 / cells;
}

// The results of a job's first 10, 12, 15, ... games, and of all of them if those reach near it.
std::vector<Result> running_results(const Engine& engine, const Result& whole) {
  const Job& job = whole.job;
  const std::uint64_t last = std::min(job.games, quickly_replayed(job.game));
  std::vector<Result> results;
  Tally sum;
  for (Range next{0, 10}; next.end < last; next = {next.end, next.end + next.end / 4}) {
    results.push_back(result_of(job, 0, sum += tally_of(engine.play(job, next))));
  }
  if (!results.empty() && job.games <= 2 * last) results.push_back(whole);
  return results;
}

std::uint64_t most_games_among(const std::vector<Result>& results) {
  return std::ranges::max(results, {}, [](const Result& result) { return result.job.games; })
      .job.games;
}

// What one panel shows: an outcome's share of the games, or with none X's lead. All is in percent.
struct Figure {
  std::optional<Outcome> outcome;

  [[nodiscard]] std::string_view name() const {
    return outcome ? outcome_names[*outcome] : "X's lead over O";
  }
  [[nodiscard]] std::string_view unit() const {
    return outcome ? "% of games" : "percentage points";
  }
  [[nodiscard]] std::string_view colour() const { return outcome ? colours[*outcome] : "#cc79a7"; }
  [[nodiscard]] double exactly(const Chances& chances) const {
    return 100 * (outcome ? chances->of(*outcome) : chances->lead()).value();
  }
  [[nodiscard]] Interval in(const Result& result) const {
    const std::uint64_t games = result.range.size();
    return in_percent(outcome ? estimate(counts_of(result)[*outcome], games)
                              : difference(result.x_wins, result.o_wins, games));
  }
};

// Of one game.
class ResultChart {
 public:
  ResultChart(const Engine& engine, const std::vector<Result>& results)
      : results_(results), chances_(quick_chances(engine, game(), most_games_among(results))) {
    for (std::size_t job = 0; job < results.size(); ++job) {
      if (results[job].job.games > 0) played_.push_back(job);
    }
    if (results.size() == 1) running_ = running_results(engine, results.front());
  }

  [[nodiscard]] Chart chart() const {
    const bool has_lengths = std::ranges::none_of(
        played_, [&](std::size_t job) { return results_[job].lengths.empty(); });
    std::string script = fmt::format("{}set multiplot layout 2,{} title {}\n", house_style,
                                     has_lengths ? 3 : 2, literal(title()));
    for (const Figure figure : {Figure{x_win}, {o_win}, {drawn}, {std::nullopt}}) {
      script += fmt::format("set title {}\n", literal(figure.name()));
      if (played_.empty()) {
        script += "plot [0:1][0:100] NaN title 'no games'\n";
      } else {
        script += results_.size() > most_jobs_drawn_singly ? histogram(figure) : intervals(figure);
      }
    }
    if (has_lengths) script += "set origin 0.333,0\nset size 0.667,0.485\n" + lengths();
    return {has_lengths ? 1440 : 1100, 760, script + "unset multiplot\n"};
  }

 private:
  [[nodiscard]] const Game& game() const { return results_.front().job.game; }

  [[nodiscard]] std::string title() const {
    const Job& first = results_.front().job;
    return fmt::format(
        "{}, {}: {}", game()->is_plain() ? "Random tic-tac-toe" : "Tic-tac-toe", game_title(game()),
        results_.size() == 1 ? fmt::format("seed {}, {}", first.seed, plural(first.games, "game"))
                             : plural(results_.size(), "job"));
  }

  [[nodiscard]] std::optional<double> exact_percent(Figure figure) const {
    return chances_ ? std::optional(figure.exactly(*chances_)) : std::nullopt;
  }

  // x, the estimate, and the ends of its interval.
  static std::string point(double x, const Result& result, Figure figure) {
    const auto [value, low, high] = figure.in(result);
    return fmt::format("{} {} {} {}\n", x, value, low, high);
  }

  [[nodiscard]] std::string intervals(Figure figure) const {
    const auto games = [&](std::size_t job) {
      return static_cast<double>(results_[job].job.games);
    };
    const double fewest = running_.empty() ? games(std::ranges::min(played_, {}, games)) : 10;
    const double most = games(std::ranges::max(played_, {}, games));
    const bool by_games = most >= 10 * fewest;

    std::string script = "$running << END\n";
    for (const Result& result : running_) {
      script += point(static_cast<double>(result.range.size()), result, figure);
    }
    script += "END\n$gap << END\n";
    if (!running_.empty()) {
      for (const Result& end : {running_.back(), results_.front()})
        script += point(static_cast<double>(end.range.size()), end, figure);
    }
    script += "END\n$jobs << END\n";
    for (const std::size_t job : played_) {
      script += point(by_games ? games(job) : static_cast<double>(job + 1), results_[job], figure);
    }
    script += fmt::format("END\nset ylabel 'Estimate ({})'\n", figure.unit());
    if (!by_games) script += "set offsets 0, 0, graph 0.25, 0\n";  // Room for the key.
    script += by_games ? fmt::format(
                             "set xlabel 'Games played'\nset logscale x\n"
                             "set format x '10^{{%L}}'\nset xrange [{}:{}]\n",
                             fewest / 2, most * 2)
                       : fmt::format("set xlabel 'Job'\nset xrange [0.5:{}.5]\nset xtics {}\n",
                                     results_.size(), results_.size() <= 15 ? 1 : 5);
    return script + "plot " + join(interval_layers(figure, by_games), ", ") + '\n';
  }

  [[nodiscard]] std::vector<std::string> interval_layers(Figure figure, bool by_games) const {
    std::vector<std::string> layers;
    const std::string colour = fmt::format("linecolor '{}'", figure.colour());
    if (by_games && !running_.empty()) {
      layers.push_back("$running using 1:3:4 with filledcurves fillstyle solid 0.25 noborder " +
                       colour + " notitle");
      layers.push_back("$running using 1:2 with lines linewidth 2 " + colour +
                       " title 'running estimate'");
      if (running_.back().range != results_.front().range)
        layers.push_back("$gap using 1:2 with lines dashtype 3 linewidth 2 " + colour +
                         " title 'not traced'");
    }
    layers.push_back(fmt::format(
        "$jobs using 1:2:3:4 with yerrorbars pointtype 7 {} title '{}'", colour,
        results_.size() == 1 ? "final, with 95% interval" : "estimate, with 95% interval"));
    if (const std::optional<double> exact = exact_percent(figure)) {
      layers.push_back(
          fmt::format("{} with lines dashtype 2 linecolor 'black' title 'exact'", *exact));
    }
    return layers;
  }

  [[nodiscard]] std::string histogram(Figure figure) const {
    const std::vector<double> estimates =
        mapped(played_, [&](std::size_t job) { return figure.in(results_[job]).value; });
    // Bins hold equally many of the shares that the first job can have, or they would show a comb.
    const auto [least, most] = std::ranges::minmax(estimates);
    const double step = 100 / static_cast<double>(results_[played_.front()].job.games);
    const double wanted = std::max((most - least) / 25, 1e-9);
    const double width = step * std::ceil(wanted / step);
    std::vector<std::size_t> bins(static_cast<std::size_t>((most - least + step / 2) / width) + 1);
    for (const double value : estimates)
      ++bins[static_cast<std::size_t>((value - least + step / 2) / width)];

    std::string script = "$bins << END\n";
    for (double centre = least + (width - step) / 2; const std::size_t jobs : bins) {
      script += fmt::format("{} {}\n", std::exchange(centre, centre + width), jobs);
    }
    script += fmt::format(
        "END\nset xlabel 'Estimate ({1})'\nset ylabel 'Jobs'\nset yrange [0:*]\n"
        "unset arrow\nset offsets {0}, {0}, graph 0.15, 0\nset boxwidth {0} absolute\n"
        "set style fill solid 1 border linecolor 'white'\n",
        width, figure.unit());
    std::string plot = fmt::format("plot $bins with boxes linecolor '{}' notitle", figure.colour());
    if (const auto exact = exact_percent(figure)) {
      script += fmt::format(
          "set arrow from {0}, graph 0 to {0}, graph 0.9 nohead dashtype 2 front\n", *exact);
      plot += ", NaN with lines dashtype 2 linecolor 'black' title 'exact'";
    }
    return script + plot + '\n';
  }

  [[nodiscard]] std::string lengths() const {
    Endings played;
    for (const std::size_t job : played_)
      played.add(results_[job].job.game->start, tally_of(results_[job]));
    return played.panel({results_.size() == 1 ? "Game lengths" : "Game lengths, all jobs"},
                        chances_);
  }

  const std::vector<Result>& results_;
  std::optional<Chances> chances_;
  std::vector<std::size_t> played_;  // The jobs that have games.
  std::vector<Result> running_;
};

}  // namespace

Chart result_chart(const Engine& engine, const std::vector<Result>& results) {
  const Game& first = results.front().job.game;
  const bool is_one_game = std::ranges::all_of(results, [&](const Result& result) {
    return result.job.game == first || chances_key(result.job.game) == chances_key(first);
  });
  return is_one_game ? ResultChart(engine, results).chart() : study_chart(study_of(results));
}

}  // namespace ttt::cli
