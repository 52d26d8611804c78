#include "plots/charts.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "analysis/exact.hpp"
#include "base/text.hpp"
#include "plots/parts.hpp"
#include "views/views.hpp"

namespace ttt::cli {

using namespace plots;

namespace {

// Both double with each step, so that 1 to 16 threads have room and ideal scaling is a straight
// line.
std::string scaling_axes(const std::string& title, int most_threads) {
  return fmt::format(
      "{}set title {}\nset xlabel 'Threads'\nset ylabel 'Million games per second'\n"
      "set logscale xy 2\nset format '%.10g'\nset xrange [0.8:{}]\nset offsets 0, 0, graph 0.15, "
      "graph 0.05\n"
      "set key top left\n",
      house_style, literal(title), 1.25 * most_threads);
}

}  // namespace

Chart exact_chart(const Chances& chances) {
  Endings endings;
  endings.add(chances);
  return {
      800, 500,
      std::string(house_style) + endings.panel("Exact game lengths: " + game_title(chances->game))};
}

Chart openings_chart(const Game& game, const std::vector<Opening>& openings) {
  constexpr int longest_labelled_side = 15;
  const Board& start = game->start;
  const auto [width, height] = start.size();
  const int side = std::max(width, height);

  std::vector<double> percents;
  std::string script = "$cells << END\n";
  for (const Opening& move : openings) {
    percents.push_back(100 * chance_after(move, win_at(start, 1)).value());
    const auto [row, column] = place_of(move.cell, start.size());
    script += fmt::format("{} {} {}\n", column, row, percents.back());
  }
  script += "END\n";
  for (int cell = 0; cell < start.size().cells(); ++cell) {
    if (start.at(cell) == Mark::none) continue;
    const auto [row, column] = place_of(cell, start.size());
    script += fmt::format("set label '{}' at {},{} center front font ',{}'\n",
                          symbol(start.at(cell)), column, row, std::clamp(200 / side, 5, 30));
  }
  const auto [least, most] = std::ranges::minmax(percents);
  script += fmt::format(
      "set title {title}\nset xlabel 'Column'\nset ylabel 'Row'\nset cblabel '{mover} wins (%)'\n"
      "set xrange [0.5:{width}.5]\nset yrange [{height}.5:0.5]\nset cbrange [{least}:{most}]\n"
      "set xtics {tics} scale 0\nset ytics {tics} scale 0\nset size ratio -1\nunset key\n"
      "set palette defined (0 '#f3f8fc', 1 '#3d9ad1')\n"  // One hue, and light enough for text.
      "set style fill solid 1 noborder\n"
      "plot $cells using 1:2:(0.5):(0.5):3 with boxxyerror linecolor palette",
      fmt::arg("title", literal(fmt::format("{}: the chance that {} wins from each cell ({})",
                                            game_title(game), symbol(start.mover()),
                                            method_text(openings.front())))),
      fmt::arg("mover", symbol(start.mover())), fmt::arg("width", width),
      fmt::arg("height", height), fmt::arg("least", least - 0.05), fmt::arg("most", most + 0.05),
      fmt::arg("tics", side <= 20 ? 1 : 5));
  if (side <= longest_labelled_side)
    script += ", $cells using 1:2:(sprintf('%.1f', $3)) with labels";
  return {900, 760, script + '\n'};
}

Chart bench_chart(const Benchmark& benchmark) {
  const std::vector<Timings>& runs = benchmark.scaling.timings;
  std::string script = "$runs << END\n";
  for (const Timings& run : runs) {
    script += fmt::format("{} {} {} {} {}\n", run.threads, run.median() / 1e6, run.slowest() / 1e6,
                          run.fastest() / 1e6,
                          runs.front().median() * benchmark.scaling.ideal_speed_up(run) / 1e6);
  }
  const std::string processor =
      benchmark.device.empty() ? benchmark.machine.cpu_model : benchmark.device;
  script += fmt::format(
      "END\n{}plot $runs using 1:5 with lines dashtype 2 linecolor 'black' title 'ideal', "
      "$runs using 1:2:3:4 with yerrorlines pointtype 7 linewidth 2 linecolor '{}' "
      "title 'measured: median and range'\n",
      scaling_axes(game_title(benchmark.game) + " on " + benchmark.label.value_or(processor),
                   runs.back().threads),
      colours[x_win]);
  return {800, 500, script};
}

Chart comparison_chart(const std::vector<SavedBenchmark>& saved) {
  std::string script;
  std::vector<std::string> layers;
  int most_threads = 1;
  for (const SavedBenchmark& one : saved) {
    script += fmt::format("$runs{} << END\n", layers.size());
    for (const auto& [threads, rate] : one.rates) {
      script += fmt::format("{} {}\n", threads, rate / 1e6);
      most_threads = std::max(most_threads, threads);
    }
    script += "END\n";
    const std::string name =
        one.name + (one.incomparable_with(saved.front()) ? " (not comparable)" : "");
    layers.push_back(fmt::format("$runs{} with linespoints pointtype {} linewidth 2 title {}",
                                 layers.size(), 5 + layers.size() % 6 * 2, literal(name)));
  }
  return {800, 500,
          script + scaling_axes(game_title(saved.front().game), most_threads) + "plot " +
              join(layers, ", ") + '\n'};
}

}  // namespace ttt::cli
