#include "run/opencl/launcher.hpp"

#include "base/stopwatch.hpp"
#include "play/lineup.hpp"

namespace ttt::opencl {

Launcher::Launch Launcher::play(const Game& game, std::span<const Piece> pieces) {
  const std::scoped_lock lock(mutex_);
  return device_.use([&] {
    const Board& start = game->start;
    auto& [program, checked] =
        shapes_.try_emplace({start.size(), start.in_a_row()}, device_, start).first->second;
    if (!checked.contains(program.kernel_for(start))) {
      check(program, game);
      checked.insert(program.kernel_for(start));
    }
    const Stopwatch watch;
    std::vector<Tally> tallies = program.play(start, pieces);
    return Launch{std::move(tallies), watch.seconds()};
  });
}

// With ragged ends, the far end of the stream, and on 3x3 the rejected word of seed 1's game 6258.
void Launcher::check(Program& program, const Game& game) const {
  const std::uint64_t games = 300'000 / game->start.empty_count();
  const std::array<Piece, 3> pieces{
      {{1, {0, games}}, {2, {77, 78}}, {UINT64_MAX, {game->most_games - 333, game->most_games}}}};
  const std::vector<Tally> tallies = program.play(game->start, pieces);
  Lineup cpu(game, find_target());
  for (std::size_t i = 0; i < pieces.size(); ++i) {
    if (tallies[i] == cpu.play(pieces[i].seed, pieces[i].range)) continue;
    throw failure("{} miscounts: its games on {} are not the CPU's; try another driver or `device`",
                  device_.name, size_text(game->start.size()));
  }
}

}  // namespace ttt::opencl
