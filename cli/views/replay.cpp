#include <fmt/format.h>

#include "base/text.hpp"
#include "views/views.hpp"

namespace ttt::cli {

View replay_view(const Game& game, std::uint64_t seed, std::uint64_t index,
                 const std::vector<int>& cells) {
  constexpr int most_cells_drawn_at_each_move = 19 * 19;
  Board board = game->start;
  const bool draws_each_move = board.size().cells() <= most_cells_drawn_at_each_move;

  View view;
  if (!game->is_lab_game()) view.text = fmt::format("Board: {}\n", describe(game));
  view.text += fmt::format("Seed: {}, game: {}\n\n", seed, index);
  if (!board.is_empty()) view.text += draw(board) + '\n';
  for (int move = 1; const int cell : cells) {
    const auto [row, column] = place_of(cell, board.size());
    view.text += fmt::format("Move {}: {} marks cell {} (row {}, column {})\n", move++,
                             symbol(board.mover()), cell, row, column);
    board.play(cell);
    if (draws_each_move || board.is_over()) view.text += draw(board) + '\n';
  }

  std::optional<std::string> winner;
  if (board.winner() != Mark::none) winner.emplace(1, symbol(board.winner()));
  view.text += fmt::format("{} after {}.\n", winner ? *winner + " wins" : "A draw",
                           plural(cells.size(), "move"));
  view.summary.add("seed", std::to_string(seed))
      .add("index", std::to_string(index))
      .add("winner", winner)
      .add_list("cells", cells)
      .add_game(game, game->version);
  return view;
}

}  // namespace ttt::cli
