#include <fmt/format.h>

#include "base/text.hpp"
#include "views/openings.hpp"

namespace ttt::cli {
namespace {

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

}  // namespace

void add_ranking(View& view, const Board& start, const std::vector<Ranked>& ranking,
                 bool is_exact) {
  TextTable table{{"Rank", "row", "column", std::string(outcome_names[win_at(start, 1)]),
                   is_exact ? "exactly" : "95% interval",
                   is_exact ? "equal to" : "cannot be told from", "cells"}};
  view.appendix_key = "ranking";
  for (const auto& [cells, share, wins, level_with] : ranking) {
    const std::size_t rank = table.size();
    const Place place = place_of(cells.front(), start.size());
    table.push_back({std::to_string(rank), std::to_string(place.row), std::to_string(place.column),
                     (is_exact ? share.rounded(5) : wins.value).percent(),
                     is_exact ? share.text() : interval_text(wins), runs_text(level_with),
                     join(cells, " ")});
    Record& row = view.appendix.emplace_back();
    row.add_list("cells", cells)
        .add("share", wins.value)
        .add("low", wins.low)
        .add("high", wins.high);
    row.add("rank", rank).add_list("level_with", level_with);
  }
  view.text += fmt::format(
      "\nThe best moves for {} first, with the cells that symmetry makes alike pooled\n{}",
      symbol(start.mover()), align(table));
}

}  // namespace ttt::cli
