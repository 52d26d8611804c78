// A forest plot: the games down the side, and a panel for each figure.

#include <algorithm>
#include <cmath>
#include <map>

#include "base/text.hpp"
#include "experiment/quick_chances.hpp"
#include "format/result.hpp"
#include "plots/charts.hpp"

namespace ttt::cli {
namespace {

constexpr std::size_t panels = figure_names.size();
constexpr std::size_t most_rows = 200;

std::optional<Interval> estimate_in(const StudyRow& row, std::size_t figure) {
  const auto& [game, chances, tally] = row;
  if (tally.games() == 0) return std::nullopt;
  if (figure == outcomes.size())
    return mean_length_of(result_of({0, tally.games(), game}, 0, tally));
  const auto [share, low, high] = share_of(tally.counts(game->start)[figure], tally.games());
  return Interval{100 * share, 100 * low, 100 * high};
}

// Games whose titles are the same differ in a long position, and are told apart by their places.
std::vector<std::string> names_of(std::span<const StudyRow> rows) {
  const std::vector titles = mapped(mapped(rows, &StudyRow::game), game_title);
  std::vector<std::string> names = titles;
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (std::ranges::count(titles, titles[i]) > 1) names[i] += fmt::format(" (game {})", i + 1);
  }
  return names;
}

// 1, 2 or 5 times a power of ten, for about three tics.
double tic_step(double span) {
  const double power = std::pow(10, std::floor(std::log10(span / 2)));
  for (const double step : {5 * power, 2 * power}) {
    if (2 * step <= span) return step;
  }
  return power;
}

// With the digits that the interval deserves, as far as there is room.
std::string label_of(const std::optional<Interval>& played, double exact) {
  constexpr int most_places = 3;
  if (!played) return std::isnan(exact) ? "-" : fmt::format("{:.{}f}", exact, most_places);
  const double reach = std::max({played->high - played->value, played->value - played->low, 0.001});
  const int places = std::min(places_for(reach), most_places);
  return fmt::format("{:.{}f} ± {:.{}f}", played->value, places, reach, places);
}

std::string panel(std::span<const StudyRow> rows, std::size_t which) {
  const bool is_share = which < outcomes.size();
  double least = NAN;
  double most = NAN;
  std::string script = "$rows << END\n";
  for (int y = 0; const StudyRow& row : rows) {
    const std::optional<Interval> estimate = estimate_in(row, which);
    const Interval played = estimate.value_or(Interval{NAN, NAN, NAN});
    const double exact =
        (is_share ? 100 : 1) * if_known(row.exact(which), &Ratio::value).value_or(NAN);
    least = std::fmin(least, std::fmin(played.low, exact));
    most = std::fmax(most, std::fmax(played.high, exact));
    script += fmt::format("{} {} {} {} {} \"{}\"\n", ++y, played.value, played.low, played.high,
                          exact, label_of(estimate, exact));
  }
  least = std::fmax(least, 0);  // If no row has a figure.
  const double span = std::fmax(most - least, 0.1);
  return script +
         fmt::format(
             "END\nset title '{title}' offset 0,-0.6\nset xrange [{left}:{right}]\n"
             "set xtics {step}\n"
             "plot $rows using 2:1:3:4 with xerrorbars notitle pointtype 7 pointsize 0.8 linecolor "
             "'{colour}', $rows using 5:1 with points notitle pointtype 6 pointsize 1.5 linecolor "
             "'black', "
             "$rows using ({right}):1:6 with labels left offset 0.7,0 noenhanced notitle\n",
             fmt::arg("title", is_share ? fmt::format("{} (%)", outcome_names[which])
                                        : "Mean length (moves)"),
             fmt::arg("left", least - 0.08 * span), fmt::arg("right", least + 1.08 * span),
             fmt::arg("step", tic_step(span)),
             fmt::arg("colour", is_share ? colours[which] : "#555555"));
}

}  // namespace

Chart study_chart(std::span<const StudyRow> all, std::string_view legend) {
  const std::span<const StudyRow> rows = all.first(std::min(all.size(), most_rows));
  const std::vector<std::string> names = names_of(rows);
  // In pixels.
  constexpr double panel_width = 170;
  constexpr double label_width = 145;
  constexpr double head = 70;
  constexpr double foot = 40;
  const double names_width =
      30 + 7.5 * static_cast<double>(std::ranges::max(names, {}, &std::string::size).size());
  const double width = names_width + panels * (panel_width + label_width);
  const double height =
      head + foot + (rows.size() < 12 ? 34 : 22) * static_cast<double>(rows.size());

  const std::string title = fmt::format(
      "Tic-tac-toe on several boards or rules{}. {}",
      rows.size() < all.size() ? fmt::format(": the first {} of {}", rows.size(), all.size()) : "",
      legend);
  std::string script = fmt::format(
      "{}set encoding utf8\nset multiplot title {}\nunset key\nset grid xtics ytics\n"
      "set format y ''\nset ytics 1 scale 0\nset yrange [{}.6:0.4]\n"
      "set tmargin at screen {}\nset bmargin at screen {}\n",
      house_style, literal(title), rows.size(), 1 - head / height, foot / height);
  for (int y = 0; const std::string& name : names)
    script += fmt::format("set label {} at graph -0.05, first {} right\n", literal(name), ++y);
  for (std::size_t which = 0; which < panels; ++which) {
    const double left = names_width + static_cast<double>(which) * (panel_width + label_width);
    script += fmt::format("set lmargin at screen {}\nset rmargin at screen {}\n{}unset label\n",
                          left / width, (left + panel_width) / width, panel(rows, which));
  }
  return {static_cast<int>(width), static_cast<int>(height), script + "unset multiplot\n"};
}

Chart study_chart(const Engine& engine, const std::vector<Result>& results) {
  // Jobs with one seed share their games, so only the longest of them counts.
  std::map<Game, std::map<std::pair<std::uint64_t, Game>, const Result*>> by_game;
  std::vector<StudyRow> rows;
  for (const Result& result : results) {
    auto& by_stream = by_game[chances_key(result.job.game)];
    if (by_stream.empty()) rows.push_back({result.job.game});
    const Result*& longest = by_stream[stream_key(result.job)];
    if (longest == nullptr || longest->range.size() < result.range.size()) longest = &result;
  }
  for (StudyRow& row : std::span(rows).first(std::min(rows.size(), most_rows))) {
    for (const auto& [stream, result] : by_game[chances_key(row.game)])
      row.played += tally_of(*result);
    row.chances = quick_chances(engine, row.game, row.played.games());
  }
  return study_chart(rows, "Dots are estimates with 95% intervals, and rings exact values.");
}

}  // namespace ttt::cli
