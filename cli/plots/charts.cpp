#include "plots/charts.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "game/description.hpp"
#include "game/notation.hpp"

namespace ttt::cli {

std::string quoted_text(std::string_view text) {
  const std::string line = printable(text);
  return '\'' + join(split(line, '\''), "''") + '\'';
}

std::string literal(std::string_view text) { return quoted_text(text) + " noenhanced"; }

std::string literal_lines(const std::vector<std::string>& lines) {
  return join(mapped(lines, quoted_text), R"(."\n".)") + " noenhanced";
}

Interval in_percent(const Estimate& estimate) {
  const auto [value, low, high] = estimate.unrounded;
  return {100 * value, 100 * low, 100 * high};
}

std::string game_title(const Game& game) {
  constexpr int most_cells_shown = 30;
  const Board& start = game->start;
  std::string title = shape_text(start.shape());
  if (!start.is_empty()) {
    title += ", from " +
             (start.shape().cells() <= most_cells_shown ? position_text(start) : "a position");
  }
  return title + choices_text(game->rules);
}

void Endings::add(Outcome outcome, int move, double games) {
  if (games == 0) return;
  by_move_.resize(std::max<std::size_t>(by_move_.size(), move + 1));
  by_move_[move][outcome] += games;
  games_ += games;
}

void Endings::add(const Board& start, const Tally& tally) {
  for (int move = 0; move < std::ssize(tally.wins_by_move()); ++move)
    add(win_at(start, move), move, static_cast<double>(tally.wins_by_move()[move]));
  add(drawn, start.empty_count(), static_cast<double>(tally.draws()));
}

Endings::Endings(const Chances& chances) {
  const Board& start = chances->game->start;
  for (int move = 0; move < std::ssize(chances->wins_by_move); ++move)
    add(win_at(start, move), move, Ratio{chances->wins_by_move[move], chances->games}.value());
  add(drawn, start.empty_count(), chances->of(drawn).value());
}

// Each line has a move and the tops of its three bars, in percent.
std::string Endings::data(std::string_view name) const {
  std::string text = fmt::format("${} << END\n", name);
  for (std::size_t move = 0; move < by_move_.size(); ++move) {
    const auto [x, o, draws] = by_move_[move];
    if (x + o + draws == 0) continue;
    text += fmt::format("{} {} {} {}\n", move, 100 * x / games_, 100 * (x + o) / games_,
                        100 * (x + o + draws) / games_);
  }
  return text + "END\n";
}

std::string Endings::panel(const std::vector<std::string>& title,
                           const std::optional<Chances>& exact) const {
  const auto first =
      std::ranges::find_if(by_move_, [](auto& games) { return games != PerOutcome<double>{}; });
  const auto first_move = static_cast<double>(first - by_move_.begin());
  const double last_move = std::max(static_cast<double>(by_move_.size()) - 1, 0.0);
  std::string script =
      data("endings") + fmt::format(
                            "set title {}\n"
                            "set xlabel 'Move at which the game ended'\n"
                            "set ylabel 'Share of games (%)'\n"
                            "unset logscale\nunset arrow\nset format '%h'\n"
                            "set xrange [{}:{}]\n"
                            "set yrange [0:1e-3<*]\n"
                            "set offsets 0, 0, graph 0.2, 0\n"
                            "set xtics {}\n"
                            "set key top center horizontal\n"
                            "set boxwidth 0.8 absolute\n"
                            "set style fill solid 1 noborder\n"
                            "plot ",
                            literal_lines(title), first_move - 0.7, last_move + 0.7,
                            last_move - first_move < 15 ? "1" : "autofreq");
  if (games_ == 0) return script + "[][0:100] NaN notitle\n";

  std::vector<std::string> layers;
  for (const Outcome o : {drawn, o_win, x_win}) {
    layers.push_back(fmt::format("$endings using 1:{} with boxes linecolor '{}' title '{}'", o + 2,
                                 colours[o], outcome_names[o]));
  }
  if (exact) {
    script.insert(0, Endings(*exact).data("exact"));
    layers.emplace_back("$exact using 1:4 with points pointtype 7 linecolor 'black' title 'exact'");
  }
  return script + join(layers, ", ") + '\n';
}

}  // namespace ttt::cli
