#pragma once

#include "experiment/openings.hpp"
#include "marking/marking.hpp"
#include "views/view.hpp"

// The answers of exact, replay, openings and check.
namespace ttt::cli {

/// What is told of a game: each outcome's chance, and then the mean length.
inline constexpr std::array<std::string_view, 4> figure_names{
    outcome_names[x_win], outcome_names[o_win], outcome_names[drawn], "Mean length"};

/// A game of a job file, with its chances if they are within reach.
struct Solved {
  Game game;
  std::optional<Chances> chances;
};

View exact_view(const Chances& chances);
/// A row for each game.
View exact_view(std::span<const Solved> study);
/// Adds the two classic derivations of the lab's chances.
void add_derivations(View& view);

View replay_view(const Game& game, std::uint64_t seed, std::uint64_t index,
                 const std::vector<int>& cells);

View openings_view(const Game& game, const RankedOpenings& moves);
/// "exact", or the seed and the number of games.
std::string method_text(const Opening& move);

/// One line: the report's name, and every fault with its line.
std::string verdict_text(std::string_view report, const Verdict& marks);
/// A row of the mark sheet.
Record marks_row(std::string_view report, const Verdict& marks);
Record unreadable_row(std::string_view report, std::string_view why);

}  // namespace ttt::cli
