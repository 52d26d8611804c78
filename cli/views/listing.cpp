#include "views/listing.hpp"

#include <fmt/format.h>

#include <utility>

#include "views/views.hpp"

namespace ttt::cli {

Listing::Listing(const Job& job, Format format) {
  const std::string seed = std::to_string(job.seed);
  const Record game = Record().add_game(job.game, job.game->version);
  switch (format) {
    case Format::text:
      line_ = {"Game ", {", X wins: ", ", O wins: ", ", a draw: "}, " ", "\n"};
      break;
    case Format::csv:
      start_ = replay_view(job.game, job.seed, 0, {}).summary.csv_header();
      line_ = {seed + ',', {",X,", ",O,", ",,"}, " ", ',' + game.csv_row()};
      break;
    case Format::json:
      start_ = fmt::format("{{\n  {},\n  \"games\": [",
                           Record().add("seed", seed).add_all(game).json(",\n  "));
      line_ = {"\n    {\"index\": \"",
               {R"(", "winner": "X", "cells": [)", R"(", "winner": "O", "cells": [)",
                R"(", "winner": null, "cells": [)"},
               ", ",
               "]}"};
      between_lines_ = ",";
      end_ = "\n  ]\n}\n";
  }
}

std::string Listing::next(const Replays& games) {
  fmt::memory_buffer text;
  const auto add_number = [&](auto number) {
    const fmt::format_int digits(number);
    text.append(std::string_view(digits.data(), digits.size()));
  };
  text.append(std::exchange(start_, ""));
  for (std::size_t game = 0; game < games.indices.size(); ++game) {
    if (std::exchange(has_line_, true)) text.append(between_lines_);
    text.append(line_.before_index);
    add_number(games.indices[game]);
    text.append(line_.before_cells[outcome_of(games.winners[game])]);
    const auto cells = std::span(games.cells).subspan(game * games.width, games.width);
    for (std::size_t move = 0; move < cells.size() && cells[move] >= 0; ++move) {
      if (move > 0) text.append(line_.between_cells);
      add_number(cells[move]);
    }
    text.append(line_.after_cells);
  }
  return fmt::to_string(text);
}

std::string Listing::end() { return start_ + end_; }

}  // namespace ttt::cli
