#pragma once

#include <optional>
#include <string>

#include "game/board.hpp"
#include "play/tally.hpp"

namespace ttt {

/// Says which count is too far from the exact `chances`, if one is. That happens to a fair player
/// with a chance of `risk` at most.
std::optional<std::string> implausibility(const Counts& counts, const Tally& chances,
                                          const Board& start, double risk);

}  // namespace ttt
