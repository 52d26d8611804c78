#pragma once

#include <optional>
#include <span>

#include "ttt/chances.hpp"
#include "views/view.hpp"

namespace ttt::cli {

/// What is told of a game: each outcome's chance, and then the mean length.
inline constexpr std::array<std::string_view, 4> figure_names{
    outcome_names[x_win], outcome_names[o_win], outcome_names[drawn], "Mean length"};

View exact_view(const Chances& chances);

/// A game of a job file, with its chances if they are within reach.
struct Solved {
  Game game;
  std::optional<Chances> chances;
};
/// A row for each game.
View exact_view(std::span<const Solved> study);

/// Adds the two classic derivations of the lab's chances.
void add_derivations(View& view);

}  // namespace ttt::cli
