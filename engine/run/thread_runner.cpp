#include "run/thread_runner.hpp"

#include <algorithm>

#include "run/pipeline.hpp"

namespace ttt {

ChunkLimits ThreadRunner::chunk_limits(int threads, int cpus) {
  const int busy_cpus = std::min(threads, cpus);
  // Chunks pass the ordered stages one at a time, so they grow with the CPUs that want them. A stop
  // waits for every thread's chunk, so they grow only so far, and shrink if threads share CPUs.
  const double grown = chunk_seconds * std::clamp(busy_cpus / 16.0, 1.0, 10.0);
  return {.seconds = std::min(grown, 0.32 * cpus / threads),
          .share = busy_cpus == 1 ? 1 : 0.5 / busy_cpus,
          .least_seconds = std::max(0.0002, 5e-6 * busy_cpus),  // Less is not worth a waking.
          .most_parts = 1024};
}

void ThreadRunner::run(const Work& work, const Listener& listener) {
  const ChunkLimits each = chunk_limits(threads.count(), usable_cpus());
  Chunker chunker(work, kernel_cache);
  Pipeline pipeline;
  std::mutex listening;
  std::atomic<double> games = 0;

  // Ticks come from here too, since the ordered stage is silent while one chunk is late.
  const auto play = [&](Chunk& chunk) {
    double counted = 0;  // The chunk's games that are in `games`.
    double before = 0;   // Those of its finished parts.
    const OnProgress on_progress = [&](std::uint64_t in_part) {
      const double played = before + static_cast<double>(in_part);
      games += played - std::exchange(counted, played);
      if (const std::unique_lock lock(listening, std::try_to_lock); lock)
        pipeline.unless_stopped([&] { listener.tick(games); });
      if (pipeline.is_stopped()) throw Cancelled();
    };
    for (Chunk::Part& part : chunk.parts) {
      if (part.kernel) part.tally = part.kernel->play(part.task.piece(), on_progress);
      before += static_cast<double>(part.task.range.size());
    }
    on_progress(0);
  };
  const auto report = [&](const Chunk& chunk) {
    const std::scoped_lock lock(listening);
    pipeline.unless_stopped([&] { chunk.report_to(listener); });
    pipeline.unless_stopped([&] { listener.tick(games); });
  };
  const std::size_t in_hand = 32 + 4 * threads.count();  // Others go on while one is late.
  pipeline.run(
      threads, in_hand, [&] { return chunker.next(each); }, [&] { return chunker.is_empty(); },
      play, report);
}

}  // namespace ttt
