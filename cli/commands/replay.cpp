#include <utility>

#include "base/error.hpp"
#include "base/text.hpp"
#include "commands/commands.hpp"
#include "destination.hpp"
#include "game/description.hpp"

namespace ttt::cli {
namespace {

View replay_view(const Game& game, std::uint64_t seed, std::uint64_t index,
                 const std::vector<int>& cells) {
  constexpr int most_cells_drawn_at_each_move = 19 * 19;
  Board board = game->start;
  const bool draws_each_move = board.size().cells() <= most_cells_drawn_at_each_move;

  View view;
  if (!game->is_lab_game) view.text = fmt::format("Board: {}\n", describe(game));
  view.text += fmt::format("Seed: {}, game: {}\n\n", seed, index);
  if (!board.is_empty()) view.text += draw(board) + '\n';
  for (int move = 1; const int cell : cells) {
    view.text += fmt::format("Move {}: {} marks cell {} ({})\n", move++, symbol(board.mover()),
                             cell, place_text(cell, board.size()));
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

// The layout of a list of games. A `Record` for each game would take ten times as long as playing
// it, so a line is these texts, with the game's number and its cells between them.
struct Listing {
  std::string start;
  std::string before_index;
  PerOutcome<std::string> before_cells;
  std::string between_cells;
  std::string after_cells;
  std::string between_lines{};
  std::string end{};
};

Listing listing_for(const Job& job, Format format) {
  if (format == Format::text)
    return {"", "Game ", {", X wins: ", ", O wins: ", ", a draw: "}, " ", "\n"};
  const std::string seed = std::to_string(job.seed);
  const Record game = Record().add_game(job.game, job.game->version);
  if (format == Format::csv) {
    const std::string header = replay_view(job.game, job.seed, 0, {}).summary.csv_header();
    return {header, seed + ',', {",X,", ",O,", ",,"}, " ", ',' + game.csv_row()};
  }
  const std::string head = Record().add("seed", seed).add_all(game).json(",\n  ");
  return {.start = fmt::format("{{\n  {},\n  \"games\": [", head),
          .before_index = "\n    {\"index\": \"",
          .before_cells = {R"(", "winner": "X", "cells": [)", R"(", "winner": "O", "cells": [)",
                           R"(", "winner": null, "cells": [)"},
          .between_cells = ", ",
          .after_cells = "]}",
          .between_lines = ",",
          .end = "\n  ]\n}\n"};
}

std::string lines_of(const Replays& games, const Listing& listing, bool& has_line) {
  fmt::memory_buffer text;
  const auto add_number = [&](auto number) {
    const fmt::format_int digits(number);
    text.append(std::string_view(digits.data(), digits.size()));
  };
  for (std::size_t game = 0; game < games.indices.size(); ++game) {
    if (std::exchange(has_line, true)) text.append(listing.between_lines);
    text.append(listing.before_index);
    add_number(games.indices[game]);
    text.append(listing.before_cells[outcome_of(games.winners[game])]);
    const auto cells = std::span(games.cells).subspan(game * games.width, games.width);
    for (std::size_t move = 0; move < cells.size() && cells[move] >= 0; ++move) {
      if (move > 0) text.append(listing.between_cells);
      add_number(cells[move]);
    }
    text.append(listing.after_cells);
  }
  return fmt::to_string(text);
}

void list_games(const Job& job, Range range, const Options& options, Destination& destination) {
  Output& output = destination.file.output();
  const bool shares_screen = output.may_reach_screen();
  const Listing listing = listing_for(job, destination.format);
  bool has_line = false;
  ProgressBar progress_bar(options.progress, false);
  const auto take = [&](const Replays& games) {
    if (shares_screen && !games.indices.empty()) progress_bar.make_way();
    output.write(lines_of(games, listing, has_line));
    if (output.is_stream()) output.offer();
  };
  output.write(listing.start);
  Platform::local_engine(options.setup())
      .replay_each(job, range, options.only, take, progress_bar.control());
  progress_bar.make_way();
  output.write(listing.end);
  destination.file.commit();
}

}  // namespace

Status run_replay(const Options& options, const Platform& /*platform*/) {
  if (options.only && !options.games)
    throw bad_input("--only needs --games, the number of games to look through");
  if (!options.seed || (!options.index && !options.games)) {
    throw bad_input(
        "replay needs a job's seed and a game's number, such as --seed 42 --index 0, or --games to "
        "list many");
  }
  const Game game(options.game);
  const std::uint64_t index = at_place("--index", [&] {
    return parse_whole(options.index.value_or("0"), "the game's number", {0, game->most_games - 1});
  });
  const std::optional<std::uint64_t> games = options.games_of(game);
  if (games > game->most_games - index) {
    throw bad_input("--index and --games pass the last game on this board, number {}",
                    game->most_games - 1);
  }
  Destination destination(options);
  if (games) {
    list_games({*options.seed, index + *games, game}, {index, index + *games}, options,
               destination);
  } else {
    destination.show(
        replay_view(game, *options.seed, index, replay(game, *options.seed, index).cells));
  }
  return Status::done;
}

}  // namespace ttt::cli
