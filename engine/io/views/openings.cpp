#include "io/views/openings.hpp"

#include <fmt/format.h>

#include "analysis/exact.hpp"
#include "analysis/interval.hpp"
#include "base/text.hpp"
#include "io/views/statistics.hpp"

namespace ttt {
namespace {

// Each cell has two lines: the chance, and below it the fraction or the interval.
std::string grid(const Openings& openings, Outcome outcome) {
  const Size size = openings.start.size();
  TextTable table(2 * static_cast<std::size_t>(size.height),
                  std::vector<std::string>(size.width + 1));
  const auto line = [&](int cell, int which) -> std::string& {
    return table[2 * (cell / size.width) + which][1 + cell % size.width];
  };
  for (int cell = 0; cell < size.cells(); ++cell) line(cell, 0) = symbol(openings.start.at(cell));
  for (const Opening& move : openings.moves) {
    const Fraction chance{move.counts()[outcome], move.tally.games()};
    if (openings.seed) {
      const Estimate played = estimate(chance.numerator, chance.denominator);
      line(move.cell, 0) = played.share.percent();
      line(move.cell, 1) = played.low.percent().substr(0, played.low.percent().size() - 1) + '-' +
                           played.high.percent();
    } else {
      line(move.cell, 0) = chance.rounded(5).percent();
      line(move.cell, 1) = chance.text();
    }
  }
  return fmt::format("\n{}\n{}", outcome_names[outcome], align(table));
}

Record row_of(const Openings& openings, const Opening& move) {
  const Place place = place_of(move.cell, openings.start.size());
  const std::uint64_t games = move.tally.games();
  Record row;
  row.add("cell", move.cell).add("row", place.row).add("column", place.column);
  for (const Outcome o : outcomes) {
    const std::uint64_t count = move.counts()[o];
    if (openings.seed) {
      add_estimate(row.add(outcome_keys[o], count), o, estimate(count, games));
    } else {
      row.add(outcome_keys[o], Fraction{count, games}.text());
      row.add(fmt::format("{}_share", outcome_keys[o]), Fraction{count, games}.rounded(15));
    }
  }
  return row;
}

}  // namespace

std::string method_text(const Openings& openings) {
  if (!openings.seed) return "exact";
  return fmt::format("seed {}, {} for each cell", *openings.seed,
                     plural(openings.moves.front().tally.games(), "game"));
}

View openings_view(const Openings& openings) {
  const std::string mover(1, symbol(openings.start.mover()));
  View view;
  view.text = fmt::format("Board: {}\nThe chances after {} marks each cell: {}{}\n",
                          describe(openings.start), mover, method_text(openings),
                          openings.seed ? ", with 95% intervals" : "");
  for (const Outcome outcome : outcomes) view.text += grid(openings, outcome);

  view.summary.add_board(openings.start).add("mover", mover).add("exact", !openings.seed);
  if (openings.seed) {
    view.summary.add("seed", std::to_string(*openings.seed));
    view.summary.add("games", openings.moves.front().tally.games());
  }
  view.rows_key = "openings";
  for (const Opening& move : openings.moves) view.rows.push_back(row_of(openings, move));
  return view;
}

}  // namespace ttt
