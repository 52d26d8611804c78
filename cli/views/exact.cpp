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

std::string endings_table(const Chances& chances) {
  const Board& start = chances->game->start;
  TextTable table{{"Ending", "move", "in " + chances->games.text(), "chance", "decimal"}};
  const auto add = [&](Outcome outcome, int move, const BigInt& count) {
    if (count == 0) return;
    const Ratio chance{count, chances->games};
    table.push_back({std::string(outcome_names[outcome]), std::to_string(move), count.text(),
                     chance.text(), chance.rounded(text_places).text()});
  };
  for (int move = 0; move < std::ssize(chances->wins_by_move); ++move)
    add(win_at(start, move), move, chances->wins_by_move[move]);
  add(drawn, start.empty_count(), chances->counts[drawn]);
  return align(table);
}

template <class Counts>
std::vector<std::string> fractions(const Counts& counts, const BigInt& games) {
  std::vector<std::string> texts;
  texts.reserve(counts.size());
  for (const auto& count : counts) texts.push_back(Ratio{count, games}.text());
  return texts;
}

std::string conclusion(const Counts& counts) {
  const std::vector<std::string> chances = fractions(counts, total(counts));
  return fmt::format("  That gives X {}, O {} and draws {}.\n", chances[0], chances[1], chances[2]);
}

}  // namespace

View exact_view(const Chances& chances) {
  const Game& game = chances->game;
  View view;
  TextTable table;
  const auto add = [&](std::string_view name, std::string_view key, const Ratio& value) {
    table.push_back({std::string(name), value.text(), value.rounded(text_places).text()});
    view.summary.add(key, value.text());
    view.summary.add(fmt::format("{}_decimal", key), value.rounded(data_places));
  };
  for (const Outcome o : outcomes) add(outcome_names[o], outcome_keys[o], chances->of(o));
  add("Mean length", "mean_length", chances->mean_length());

  view.summary.add_words("lengths", fractions(chances->lengths, chances->games))
      .add_words("wins_by_move", fractions(chances->wins_by_move, chances->games))
      .add_rules(game, game->version);
  view.text =
      fmt::format("Board: {}\n\n{}\n{}", describe(game), align(table), endings_table(chances));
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
