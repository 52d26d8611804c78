#pragma once

#include <cstdint>
#include <vector>

#include "game/job.hpp"
#include "views/view.hpp"

namespace ttt::cli {

View replay_view(const Game& game, std::uint64_t seed, std::uint64_t index,
                 const std::vector<int>& cells);

}  // namespace ttt::cli
