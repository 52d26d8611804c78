#include "analysis/convergence.hpp"

#include <algorithm>

#include "play/plain.hpp"
#include "play/player.hpp"

namespace ttt {

std::vector<Tally> running_tallies(const Job& job) {
  const bool is_lab = job.game->rng() == Rng::lab;
  const std::uint64_t most_moves = is_lab ? 10'000'000 : 100'000'000;
  const std::uint64_t last = std::min(job.games, most_moves / job.start().size().cells());
  const Player player(job.start(), best_target());
  LabPlayer lab_player(job.seed);

  std::vector<Tally> tallies;
  Tally sum;
  for (Range next{0, 10}; next.end < last; next = {next.end, next.end + next.end / 4}) {
    sum += is_lab ? lab_player.play(next.size()) : player.play(job.seed, next);
    tallies.push_back(sum);
  }
  return tallies;
}

}  // namespace ttt
