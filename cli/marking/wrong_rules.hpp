#pragma once

#include <cstdint>

#include "game/tally.hpp"

namespace ttt::cli {

/// The lab's game as a faulty program plays it. The defaults are the right rules.
struct WrongRules {
  /// What a cell does that is drawn though it is taken. `moves_on` goes to the next free one, and
  /// after `costs_move` the same player tries again. `is_stolen` overwrites only the opponent's.
  enum class Taken : std::uint8_t {
    is_redrawn,
    moves_on,
    is_overwritten,
    is_stolen,
    costs_turn,
    costs_move
  };
  /// When the program looks for lines, besides after the last move.
  enum class Check : std::uint8_t { always, after_x, after_o, at_end };
  /// What three empty cells do. They end the game only from the fifth move on: a program that
  /// looks earlier ends every game alike.
  enum class EmptyLine : std::uint8_t { is_no_line, hides_later_lines, wins_for_mover, draws };
  /// Who has won if both have a line. `mover_always` holds even if only the opponent has one.
  enum class Both : std::uint8_t { first_found, x, o, last_made, neither, mover_always };

  unsigned unchecked = 0;  ///< A bit for each line: the rows, the columns, and then the diagonals.
  Taken taken = Taken::is_redrawn;
  bool goes_on_until_full = false;  ///< And not for nine moves.
  Check check = Check::always;
  EmptyLine empty_line = EmptyLine::is_no_line;
  Both both = Both::first_found;
  bool last_win_is_draw = false;
  double x_starts = 1;  ///< The share of the games.
};

/// Worked out to about six digits, by passing each position's chance on to those that follow it.
PerOutcome<double> chances_under(const WrongRules& rules);

}  // namespace ttt::cli
