#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "analysis/exact.hpp"
#include "analysis/interval.hpp"
#include "base/text.hpp"
#include "plots/charts.hpp"
#include "plots/parts.hpp"

namespace ttt::cli {
namespace {

using namespace plots;

constexpr std::size_t most_jobs_drawn_singly = 50;

// The results of a job's first 10, 12, 15, ... games, for as far as that takes no time.
std::vector<Result> running_results(const Job& job) {
  const std::uint64_t most_moves = job.game->plays_digits() ? 100'000'000 : 10'000'000;
  const std::uint64_t last = std::min(job.games, most_moves / job.game->start.size().cells());
  const Engine engine;
  std::vector<Result> results;
  Tally sum;
  for (Range next{0, 10}; next.end < last; next = {next.end, next.end + next.end / 4}) {
    results.push_back(result_of(job, 0, sum += tally_of(engine.play(job, next))));
  }
  return results;
}

class ResultChart {
 public:
  explicit ResultChart(const std::vector<Result>& results) : results_(results) {
    for (std::size_t job = 0; job < results.size(); ++job) {
      if (results[job].job.games > 0) played_.push_back(job);
      const Game& game = results[job].job.game;
      has_one_board_ =
          has_one_board_ && (game == first_game() || describe(game) == describe(first_game()));
    }
    if (results.size() == 1) running_ = running_results(results.front().job);
  }

  Chart chart() {
    std::string script =
        fmt::format("{}set multiplot layout 2,2 title {}\n", house_style, literal(title()));
    for (const Outcome outcome : outcomes) {
      script += fmt::format("set title '{}'\n", outcome_names[outcome]);
      if (played_.empty()) {
        script += "plot [0:1][0:100] NaN title 'no games'\n";
      } else {
        script +=
            results_.size() > most_jobs_drawn_singly ? histogram(outcome) : intervals(outcome);
      }
    }
    return {1100, 760, script + lengths() + "unset multiplot\n"};
  }

 private:
  [[nodiscard]] const Game& first_game() const { return results_.front().job.game; }

  [[nodiscard]] std::string title() const {
    const Job& first = results_.front().job;
    return fmt::format(
        "Random tic-tac-toe, {}: {}", has_one_board_ ? game_title(first_game()) : "several boards",
        results_.size() == 1 ? fmt::format("seed {}, {}", first.seed, plural(first.games, "game"))
                             : plural(results_.size(), "job"));
  }

  std::optional<double> exact_percent(const Game& game, Outcome outcome) {
    const std::optional<Chances> chances = chances_.of(game);
    return chances ? std::optional(100 * (*chances)->of(outcome).value()) : std::nullopt;
  }

  // x, the estimate, the ends of its interval, and the exact chance.
  std::string point(double x, const Result& result, Outcome outcome) {
    const auto [share, low, high] = estimate(counts_of(result)[outcome], result.range.size());
    const std::optional<double> exact = exact_percent(result.job.game, outcome);
    return fmt::format("{} {} {} {} {}\n", x, 100 * share.value(), 100 * low.value(),
                       100 * high.value(), exact ? fmt::to_string(*exact) : "NaN");
  }

  std::string intervals(Outcome outcome) {
    const auto games = [&](std::size_t job) {
      return static_cast<double>(results_[job].job.games);
    };
    const double fewest = running_.empty() ? games(std::ranges::min(played_, {}, games)) : 10;
    const double most = games(std::ranges::max(played_, {}, games));
    const bool by_games = has_one_board_ && most >= 10 * fewest;

    std::string script = "$running << END\n";
    for (const Result& result : running_) {
      script += point(static_cast<double>(result.range.size()), result, outcome);
    }
    script += "END\n$jobs << END\n";
    for (const std::size_t job : played_) {
      script += point(by_games ? games(job) : static_cast<double>(job + 1), results_[job], outcome);
    }
    script += "END\nset ylabel 'Share of games (%)'\n";
    if (!by_games) script += "set offsets 0, 0, graph 0.25, 0\n";  // Room for the key.
    script += by_games ? fmt::format(
                             "set xlabel 'Games played'\nset logscale x\n"
                             "set format x '10^{{%L}}'\nset xrange [{}:{}]\n",
                             fewest / 2, most * 2)
                       : fmt::format("set xlabel 'Job'\nset xrange [0.5:{}.5]\nset xtics {}\n",
                                     results_.size(), results_.size() <= 15 ? 1 : 5);
    return script + "plot " + join(interval_layers(outcome, by_games), ", ") + '\n';
  }

  std::vector<std::string> interval_layers(Outcome outcome, bool by_games) {
    std::vector<std::string> layers;
    const std::string colour = fmt::format("linecolor '{}'", colours[outcome]);
    if (by_games && !running_.empty()) {
      layers.push_back("$running using 1:3:4 with filledcurves fillstyle solid 0.25 noborder " +
                       colour + " notitle");
      layers.push_back("$running using 1:2 with lines linewidth 2 " + colour +
                       " title 'running estimate'");
    }
    layers.push_back(fmt::format(
        "$jobs using 1:2:3:4 with yerrorbars pointtype 7 {} title '{}'", colour,
        results_.size() == 1 ? "final, with 95% interval" : "estimate, with 95% interval"));
    if (!has_one_board_) {
      layers.emplace_back(
          "$jobs using 1:5 with points pointtype 2 linecolor 'black' title 'exact'");
    } else if (const std::optional<double> exact = exact_percent(first_game(), outcome)) {
      layers.push_back(
          fmt::format("{} with lines dashtype 2 linecolor 'black' title 'exact'", *exact));
    }
    return layers;
  }

  std::string histogram(Outcome outcome) {
    std::vector<double> estimates;
    for (const std::size_t job : played_) {
      const Ratio share{counts_of(results_[job])[outcome], results_[job].job.games};
      estimates.push_back(100 * share.value());
    }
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
        "END\nset xlabel 'Estimate (% of games)'\nset ylabel 'Jobs'\nset yrange [0:*]\nunset "
        "arrow\n"
        "set offsets {0}, {0}, graph 0.15, 0\nset boxwidth {0} absolute\n"
        "set style fill solid 1 border linecolor 'white'\n",
        width);
    std::string plot =
        fmt::format("plot $bins with boxes linecolor '{}' notitle", colours[outcome]);
    if (const auto exact = exact_percent(first_game(), outcome); exact && has_one_board_) {
      script += fmt::format(
          "set arrow from {0}, graph 0 to {0}, graph 0.9 nohead dashtype 2 front\n", *exact);
      plot += ", NaN with lines dashtype 2 linecolor 'black' title 'exact'";
    }
    return script + plot + '\n';
  }

  std::string lengths() {
    Endings played;
    for (const std::size_t job : played_)
      played.add(results_[job].job.game->start, tally_of(results_[job]));
    const std::string_view title = results_.size() == 1 ? "Game lengths" : "Game lengths, all jobs";
    const std::optional<Chances> chances =
        has_one_board_ ? chances_.of(first_game()) : std::nullopt;
    if (!chances) return played.panel(title);
    Endings exact;
    exact.add(*chances);
    return played.panel(title, &exact);
  }

  const std::vector<Result>& results_;
  std::vector<std::size_t> played_;  // The jobs that have games.
  bool has_one_board_ = true;
  std::vector<Result> running_;
  QuickChances chances_;
};

}  // namespace

Chart result_chart(const std::vector<Result>& results) { return ResultChart(results).chart(); }

}  // namespace ttt::cli
