#pragma once

#include <optional>

#include "play/kernel.hpp"
#include "run/runner.hpp"

namespace ttt {

/// Lists a task's games on the setup's threads, in order and in bounded memory: all of them, or
/// those whose winner is `only`. `tick` hears how many have been looked at. Either callback may
/// throw.
void list_games(const Task& task, std::optional<Mark> only, const Setup& setup,
                const std::function<void(const Replays&)>& take, const Pulse& tick);

}  // namespace ttt
