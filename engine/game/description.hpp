#pragma once

#include <string>

#include "game/variant.hpp"

// Variants and jobs in words.
namespace ttt {

/// "4x4, 4 in a row", or "7x1, lines 0 1 2/0 3 4".
std::string shape_text(const Shape& shape);
/// ", gravity, turns XOOX, X: block, O: random". Nothing for the lab's rules.
std::string choices_text(const Rules& rules);

/// Those two, with the position between them.
std::string describe(const Game& game);
/// "seed 42, 100 games on 3x3, 3 in a row", for messages.
std::string describe(const Job& job);

}  // namespace ttt
