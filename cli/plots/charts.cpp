#include "plots/charts.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "analysis/exact.hpp"
#include "base/text.hpp"
#include "plots/parts.hpp"
#include "views/views.hpp"

namespace ttt::cli {

using namespace plots;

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

}  // namespace ttt::cli
