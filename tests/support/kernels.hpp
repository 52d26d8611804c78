#pragma once

#include <set>

#include "play/kernel_set.hpp"
#include "support/data.hpp"

namespace ttt::test {

inline bool has_vectors(Target target = find_target()) {
  return target.count_empty_cells != nullptr;
}

std::shared_ptr<const KernelSet> tuned_kernels(const Game& game, Target target = find_target());

/// The names of the tuned kernels that offer to play a game.
std::set<std::string_view> kernels_for(const Game& game, Target target = find_target());

/// Checks that every kernel that offers to play the tasks, on every target and whether it would be
/// chosen or not, agrees with the reference. They must have the same rules. Returns their tallies.
std::vector<Tally> check_kernels(std::span<const JobRange> tasks);
Tally check_kernels(const Game& game, std::uint64_t seed, Range range);

}  // namespace ttt::test
