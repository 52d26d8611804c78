#include <algorithm>

#include "analysis/exact.hpp"
#include "analysis/interval.hpp"
#include "base/text.hpp"
#include "commands/commands.hpp"
#include "destination.hpp"
#include "experiment/openings.hpp"
#include "format/result.hpp"
#include "messages.hpp"
#include "plots/charts.hpp"

namespace ttt::cli {
namespace {

Estimate estimate_of(const Result& result, Outcome outcome) {
  return estimate(counts_of(result)[outcome], result.range.size());
}

// Each cell has two lines: the chance, and below it the fraction or the interval.
std::string grid(const Board& start, const std::vector<Opening>& openings, Outcome outcome) {
  const Size size = start.size();
  TextTable table(2 * static_cast<std::size_t>(size.height),
                  std::vector<std::string>(size.width + 1));
  const auto line = [&](int cell, int which) -> std::string& {
    return table[2 * (cell / size.width) + which][1 + cell % size.width];
  };
  for (int cell = 0; cell < size.cells(); ++cell) line(cell, 0) = symbol(start.at(cell));
  for (const Opening& move : openings) {
    if (move.played) {
      const Estimate played = estimate_of(*move.played, outcome);
      line(move.cell, 0) = played.value.percent();
      line(move.cell, 1) = played.low.percent().substr(0, played.low.percent().size() - 1) + '-' +
                           played.high.percent();
    } else {
      const Ratio chance = chance_after(move, outcome);
      line(move.cell, 0) = chance.rounded(5).percent();
      line(move.cell, 1) = chance.text();
    }
  }
  return fmt::format("\n{}\n{}", outcome_names[outcome], align(table));
}

Record row_of(const Opening& move) {
  const Place place = place_of(move.cell, move.game->start.size());
  Record row;
  row.add("cell", move.cell).add("row", place.row).add("column", place.column);
  for (const Outcome o : outcomes) {
    if (move.played) {
      add_estimate(row.add(outcome_keys[o], counts_of(*move.played)[o]), o,
                   estimate_of(*move.played, o));
    } else {
      row.add(outcome_keys[o], chance_after(move, o).text());
      row.add(fmt::format("{}_share", outcome_keys[o]),
              chance_after(move, o).rounded(exact_places));
    }
  }
  return row;
}

// "1-3, 5" for 1, 2, 3 and 5.
std::string runs_text(std::span<const std::size_t> places) {
  std::vector<std::string> runs;
  for (std::size_t first = 0, last = 0; first < places.size(); first = ++last) {
    while (last + 1 < places.size() && places[last + 1] == places[last] + 1) ++last;
    runs.push_back(first == last ? std::to_string(places[first])
                                 : fmt::format("{}-{}", places[first], places[last]));
  }
  return runs.empty() ? "none" : join(runs, ", ");
}

Record dangers_of(AtOnce what) {
  return Record()
      .add("wins_at_once", what == AtOnce::wins)
      .add("loses_at_once", what == AtOnce::loses);
}

void add_ranking(View& view, const Game& game, const RankedOpenings& moves, bool is_exact) {
  const Board& start = game->start;
  TextTable table{{"Rank", "row", "column", std::string(outcome_names[win_at(start, 1)]),
                   is_exact ? "exactly" : "95% interval", is_exact ? "equal to" : "overlaps with",
                   "cells", "move", ""}};
  view.appendix_key = "ranking";
  for (const auto& [cells, what, won, lost, level_with] : moves.ranking) {
    const auto& [share, wins] = won;
    const std::size_t rank = table.size();
    const Place place = place_of(cells.front(), start.size());
    const Opening& move = *std::ranges::find(moves.openings, cells.front(), &Opening::cell);
    table.push_back({std::to_string(rank), std::to_string(place.row), std::to_string(place.column),
                     (is_exact ? share.rounded(5) : wins.value).percent(),
                     is_exact ? share.text() : interval_text(wins), runs_text(level_with),
                     join(cells, " "), move_name(game, move.cell)});
    if (what == AtOnce::wins) table.back().emplace_back("wins at once");
    if (what == AtOnce::loses) table.back().emplace_back("loses at once");
    Record& row = view.appendix.emplace_back();
    row.add_list("cells", cells)
        .add("share", wins.value)
        .add("low", wins.low)
        .add("high", wins.high);
    row.add("rank", rank).add_list("level_with", level_with).add_all(dangers_of(what));
  }
  const bool are_all_quiet = std::ranges::all_of(
      moves.ranking, [](const Ranked& one) { return one.at_once == AtOnce::nothing; });
  view.text += fmt::format(
      "\nThe moves by {}'s wins, with the cells that symmetry makes alike pooled.\n{}"
      "The ranking holds for these players (X: {}, O: {}), and may differ for others.\n{}",
      symbol(start.mover()),
      are_all_quiet ? "" : "Moves that win at once come first, and those that lose at once last.\n",
      player_text(game->rules().x_player), player_text(game->rules().o_player), align(table));
}

// "exact", or the seed and the number of games.
std::string method_text(const Opening& move) {
  if (!move.played) return "exact";
  return fmt::format("seed {}, {} for each cell", move.played->job.seed,
                     plural(move.played->job.games, "game"));
}

View openings_view(const Game& game, const RankedOpenings& moves) {
  const std::vector<Opening>& openings = moves.openings;
  const std::string mover(1, symbol(game->start.mover()));
  const std::optional<Result>& played = openings.front().played;
  View view;
  view.text =
      fmt::format("Board: {}\nThe chances after {} marks each cell: {}{}\n", describe(game), mover,
                  method_text(openings.front()), played ? ", with 95% intervals" : "");
  for (const Outcome outcome : outcomes) view.text += grid(game->start, openings, outcome);

  view.summary.add_rules(game, game->version).add("mover", mover).add("exact", !played);
  if (played)
    view.summary.add("seed", std::to_string(played->job.seed)).add("games", played->job.games);
  view.rows_key = "openings";
  for (const Opening& move : openings) {
    view.rows.push_back(row_of(move));
    view.row_endings.push_back(dangers_of(at_once(move)).add("move", move_name(game, move.cell)));
  }
  add_ranking(view, game, moves, !played);
  return view;
}

// A heat map of the chance that the player to move wins.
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

}  // namespace

Status run_openings(const Options& options, const Platform& platform) {
  const Game game(options.game);
  Destination destination(options);
  const Engine engine = platform.make_engine(options.setup());
  const RankedOpenings moves = [&] {
    const std::uint64_t seed = options.seed.value_or(1);
    const std::uint64_t games = options.games_of(game).value_or(100'000);
    ProgressBar progress_bar(options.progress, platform.is_cluster);
    return destination.format == Format::csv  // It has no room for the ranking.
               ? RankedOpenings{engine.openings(game, seed, games, progress_bar.control()), {}}
               : rank_openings(engine, game, seed, games, progress_bar.control());
  }();
  if (moves.openings.front().exact && (options.seed || options.games || options.margin)) {
    tell("the exact chances are quick here, so no games are played");
  }
  destination.show(openings_view(game, moves));
  if (destination.picture) destination.picture->draw(openings_chart(game, moves.openings));
  return Status::done;
}

}  // namespace ttt::cli
