#pragma once

#include <cstdint>
#include <vector>

#include "io/views/view.hpp"
#include "play/job.hpp"

namespace ttt {

View replay_view(const Game& game, std::uint64_t seed, std::uint64_t index,
                 const std::vector<int>& cells);

}  // namespace ttt
