#pragma once

#include <set>

#include "play/kernel_set.hpp"

namespace ttt::test {

std::shared_ptr<const KernelSet> tuned_kernels(const Game& game, Target target = find_target());

/// The names of the tuned kernels that offer to play a game.
std::set<std::string_view> kernels_for(const Game& game, Target target = find_target());

/// Checks that every kernel that offers to play the games, on every target and whether its
/// kernel_set would pick it or not, agrees with the reference. Returns their tally.
Tally check_kernels(const Game& game, std::uint64_t seed, Range range);

}  // namespace ttt::test
