#include "run/opencl/launcher.hpp"

#include "base/stopwatch.hpp"

namespace ttt::opencl {

Launcher::Launch Launcher::play(TaskList list, bool start_empty) {
  if (list.open().empty()) return {std::move(list)};
  const std::scoped_lock lock(mutex_);
  return device_.use([&] {
    const Rules shape = Program::shape_of(list.rules());
    const auto program = programs_.get(shape, [&] { return Program(device_, shape); });
    checked_.get({list.rules(), start_empty}, [&] {
      check(*program, list.rules(), list.open().front().start, start_empty);
      return true;
    });
    const Stopwatch watch;
    const double moves = program->play(list, start_empty);
    return Launch{std::move(list), moves, watch.seconds()};
  });
}

// With ragged ends, the far end of the stream, and on 3x3 the rejected word of seed 1's game 6258.
void Launcher::check(Program& program, const Rules& rules, Start start, bool start_empty) const {
  const std::uint64_t end = rules.most_games(start.empty_cells);
  const std::uint64_t games = 300'000 / start.empty_cells;
  TaskList list(rules, 3, start.empty_cells, Counting::by_move);
  list.add(start, 1, {0, games});
  list.add(start, 2, {77, 78});
  list.add(start, UINT64_MAX, {end - 333, end});
  program.play(list, start_empty);
  const auto kernels = cpu_->kernel_cache.of(rules, static_cast<double>(games));
  for (const Task& task : list.open()) {
    if (task.tally() == kernels->play(kernels->context().board_of(start), task.seed, task.range))
      continue;
    throw failure("{} miscounts: its games on {} are not the CPU's; try another driver or `device`",
                  device_.name, size_text(rules.board));
  }
}

}  // namespace ttt::opencl
