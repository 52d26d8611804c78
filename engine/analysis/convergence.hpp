#pragma once

#include <vector>

#include "play/job.hpp"
#include "play/tally.hpp"

namespace ttt {

/// The tallies of a job's first 10, 12, 15, ... games, for as far as that takes no time.
std::vector<Tally> running_tallies(const Job& job);

}  // namespace ttt
