#include <algorithm>

#include "analysis/exact.hpp"
#include "analysis/interval.hpp"
#include "base/text.hpp"
#include "commands/commands.hpp"
#include "destination.hpp"
#include "experiment/openings.hpp"
#include "format/result.hpp"
#include "game/description.hpp"
#include "messages.hpp"
#include "plots/openings_map.hpp"

namespace ttt::cli {
namespace {

Estimate estimate_of(const Result& result, Outcome outcome) {
  return estimate(counts_of(result)[outcome], result.range.size());
}

// Each cell has two lines: the chance, and below it the fraction or the interval. An empty line
// parts the layers.
std::string grid(const Board& start, const std::vector<Opening>& openings, Outcome outcome) {
  const Size size = start.size();
  const int lines_each_layer = 2 * size.height + 1;
  TextTable table(lines_each_layer * size.layers() - 1, std::vector<std::string>(size.width + 1));
  const auto line = [&](int cell, int which) -> std::string& {
    const int row = cell / size.width;
    return table[2 * row + row / size.height + which][1 + cell % size.width];
  };
  for (int layer = 0; size.layers() > 1 && layer < size.layers(); ++layer) {
    table[static_cast<std::size_t>(layer) * lines_each_layer].front() =
        fmt::format("Layer {}", layer + 1);
  }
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

// On a torus, all the cells may be alike.
std::string cells_text(std::span<const int> cells) {
  constexpr std::size_t most_shown = 8;
  if (cells.size() <= most_shown) return join(cells, " ");
  return fmt::format("{} and {} more", join(cells.first(most_shown / 2), " "),
                     cells.size() - most_shown / 2);
}

Record dangers_of(AtOnce what) {
  return Record()
      .add("wins_at_once", what == AtOnce::wins)
      .add("loses_at_once", what == AtOnce::loses);
}

void add_ranking(View& view, const Game& game, const RankedOpenings& moves, bool is_exact) {
  const Board& start = game->start;
  TextTable table{{"Rank", "row", "column", std::string(outcome_names[outcome_of(start.mover())]),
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
                     cells_text(cells), move_name(game, move.cell)});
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
      player_text(game->rules.x_player), player_text(game->rules.o_player), align(table));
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
  for (std::size_t i = 0; i < openings.size(); ++i) {
    view.rows.push_back(row_of(openings[i]));
    view.row_endings.push_back(
        dangers_of(moves.at_once[i]).add("move", move_name(game, openings[i].cell)));
  }
  add_ranking(view, game, moves, !played);
  return view;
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
    if (destination.format != Format::csv || destination.picture) {
      return rank_openings(engine, game, seed, games, progress_bar.control());
    }
    return RankedOpenings{.openings = engine.openings(game, seed, games, progress_bar.control()),
                          .at_once = effects_at_once(game->start),
                          .ranking = {}};  // CSV has no room for it.
  }();
  if (moves.openings.front().exact && (options.seed || options.games || options.margin)) {
    tell("the exact chances are quick here, so no games are played");
  }
  destination.show(openings_view(game, moves));
  if (destination.picture)
    destination.picture->draw(
        openings_map(game, moves.ranking, method_text(moves.openings.front())));
  return Status::done;
}

}  // namespace ttt::cli
