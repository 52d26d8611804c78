#pragma once

#include <span>
#include <vector>

#include "game/grid.hpp"
#include "ttt/game.hpp"

namespace ttt {

/// For each cell, the lowest that it is taken to by a turn, a reflection or a shift round the
/// board which leaves the marks as they are. Those all keep straight lines straight.
std::vector<int> orbits_on(const Grid& grid, std::span<const Mark> marks);

}  // namespace ttt
