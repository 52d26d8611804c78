#include "run/opencl/launcher.hpp"

#include "base/stopwatch.hpp"

namespace ttt::opencl {

Launcher::Launch Launcher::play(std::span<const Errand> errands) {
  const std::scoped_lock lock(mutex_);
  return device_.use([&] {
    const Game& game = errands.front().job.game;
    const Rules shape = Program::shape_of(game->rules());
    const auto program = programs_.get(shape, [&] { return Program(device_, shape); });
    checked_.get({game->rules(), game->start.is_empty()}, [&] {
      check(*program, game);
      return true;
    });
    const Stopwatch watch;
    return Launch{program->play(errands), watch.seconds()};
  });
}

// With ragged ends, the far end of the stream, and on 3x3 the rejected word of seed 1's game 6258.
void Launcher::check(Program& program, const Game& game) const {
  const std::uint64_t end = game->most_games;
  const std::uint64_t games = 300'000 / game->start.empty_count();
  const std::array<Errand, 3> errands{{{{1, end, game}, {0, games}},
                                       {{2, end, game}, {77, 78}},
                                       {{UINT64_MAX, end, game}, {end - 333, end}}}};
  const std::vector<Tally> tallies = program.play(errands);
  const std::shared_ptr<const KernelSet> kernel_set = cpu_->kernel_cache.of(game->rules(), games);
  for (std::size_t i = 0; const auto& [job, range] : errands) {
    if (tallies[i++] == kernel_set->play({game->start, job.seed, range})) continue;
    throw failure("{} miscounts: its games on {} are not the CPU's; try another driver or `device`",
                  device_.name, size_text(game->start.size()));
  }
}

}  // namespace ttt::opencl
