#include "run/thread_runner.hpp"

#include <algorithm>

#include "run/pipeline.hpp"

namespace ttt {

Portion ThreadRunner::portion(int threads, int cpus) {
  const int busy_cpus = std::min(threads, cpus);
  // A stop waits for every thread's chunk, so chunks shrink when very many threads share each CPU.
  return {.seconds = chunk_seconds * std::min(1.0, 64.0 * cpus / threads),
          .share = busy_cpus == 1 ? 1 : 0.5 / busy_cpus,
          .least_seconds = 0.0002};  // Less is not worth another thread's waking.
}

void ThreadRunner::run(const Work& work, const Listener& listener) {
  const Portion each = portion(threads.count(), usable_cpus());
  Dispenser dispenser(work, lineups);
  Pipeline pipeline;
  std::mutex listening;
  std::atomic<double> games = 0;

  // Ticks come from here too, since the ordered stage is silent while one chunk is late.
  const auto play = [&](Chunk& chunk) {
    double counted = 0;  // The chunk's games that are in `games`.
    double before = 0;   // Those of its finished parts.
    const Pulse pulse = [&](std::uint64_t in_part) {
      const double played = before + static_cast<double>(in_part);
      games += played - std::exchange(counted, played);
      if (const std::unique_lock lock(listening, std::try_to_lock); lock)
        pipeline.unless_stopped([&] { listener.tick(games); });
      if (pipeline.is_stopped()) throw Cancelled();
    };
    for (Chunk::Part& part : chunk.parts) {
      if (part.kernel) part.tally = part.kernel->play(part.task.piece(), pulse);
      before += static_cast<double>(part.task.range.size());
    }
    pulse(0);
  };
  const auto report = [&](const Chunk& chunk) {
    const std::scoped_lock lock(listening);
    pipeline.unless_stopped([&] { chunk.report_to(listener); });
    pipeline.unless_stopped([&] { listener.tick(games); });
  };
  const std::size_t in_hand = 32 + 4 * threads.count();  // Others go on while one is late.
  pipeline.run(
      threads, in_hand, [&] { return dispenser.next(each); }, [&] { return dispenser.is_empty(); },
      play, report);
}

}  // namespace ttt
