#include "views/exact.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "analysis/derivations.hpp"
#include "analysis/exact.hpp"
#include "base/text.hpp"
#include "game/notation.hpp"

namespace ttt::cli {
namespace {

constexpr int text_places = 9;
constexpr int data_places = 15;

std::string endings_table(const Board& start, const Tally& chances) {
  const std::uint64_t games = chances.games();
  TextTable table{{"Ending", "move", fmt::format("in {}", games), "chance", "decimal"}};
  chances.for_each_ending(start, [&](Outcome outcome, int move, std::uint64_t count) {
    const Ratio chance{count, games};
    table.push_back({std::string(outcome_names[outcome]), std::to_string(move),
                     std::to_string(count), chance.text(), chance.rounded(text_places).text()});
  });
  return align(table);
}

std::vector<std::string> fractions(std::span<const std::uint64_t> counts, std::uint64_t games) {
  std::vector<std::string> texts;
  for (const std::uint64_t count : counts) texts.push_back(Ratio{count, games}.text());
  return texts;
}

std::string conclusion(const Counts& counts) {
  const std::vector<std::string> chances = fractions(counts, total(counts));
  return fmt::format("  That gives X {}, O {} and draws {}.\n", chances[0], chances[1], chances[2]);
}

}  // namespace

View exact_view(const Chances& solved) {
  const Game& game = solved->game;
  const Tally& chances = solved->tally;
  const Board& start = game->start;
  View view;
  TextTable table;
  const auto add = [&](std::string_view name, std::string_view key, Ratio value) {
    table.push_back({std::string(name), value.text(), value.rounded(text_places).text()});
    view.summary.add(key, value.text());
    view.summary.add(fmt::format("{}_decimal", key), value.rounded(data_places));
  };
  const PerOutcome<Ratio> exact = outcome_chances(chances, start);
  for (const Outcome o : outcomes) add(outcome_names[o], outcome_keys[o], exact[o]);
  add("Mean length", "mean_length", expected_length(chances, start));

  view.summary.add_words("lengths", fractions(chances.lengths(start), chances.games()))
      .add_words("wins_by_move", fractions(chances.wins_by_move(), chances.games()))
      .add_game(game, true);
  view.text = fmt::format("Board: {}\n\n{}\n{}", describe(game), align(table),
                          endings_table(start, chances));
  return view;
}

void add_derivations(View& view) {
  const CaseCount cases = count_cases();
  view.text += fmt::format(
      "\nCounting cases. Let the players go on until the board is full.\n"
      "  Of the {} full boards, {} hold an X line, {} an O line and {} both.\n"
      "  That leaves {} for X alone, {} for O alone and {} ties.\n"
      "  Of the {} orders of a board with both lines, O wins {} and X {}.\n{}",
      cases.boards, cases.with_x_line, cases.with_o_line, cases.with_both, cases.x_alone(),
      cases.o_alone(), cases.ties(), cases.orders_per_board, cases.o_first, cases.x_first(),
      conclusion(cases.counts()));
  view.summary.add("full_boards", cases.boards)
      .add("boards_x_alone", cases.x_alone())
      .add("boards_o_alone", cases.o_alone())
      .add("boards_both", cases.with_both)
      .add("boards_tied", cases.ties())
      .add("both_x_first", cases.x_first())
      .add("both_o_first", cases.o_first);

  const Counts orders = play_all_orders();
  view.text += fmt::format(
      "\nPlaying every order of the nine cells.\n"
      "  Of the {} orders, X has {} won, {} lost and {} tied.\n{}",
      total(orders), orders[x_win], orders[o_win], orders[drawn], conclusion(orders));
  for (const Outcome o : outcomes)
    view.summary.add(fmt::format("orders_{}", outcome_keys[o]), orders[o]);
}

}  // namespace ttt::cli
