#include "run/thread_runner.hpp"

#include <algorithm>

#include "base/stopwatch.hpp"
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
          .most_bytes = 100'000};  // So that its tasks stay in the cache.
}

void ThreadRunner::run(const Work& work, const Listener& listener) {
  const auto [count, cpus] = threads.last_count_and_cpus();
  const ChunkLimits limits = chunk_limits(count, cpus);
  Chunker chunker(work, kernel_cache);
  Pipeline pipeline(threads);
  std::atomic<double> games = 0;

  const auto tick = [&] { listener.tick(games); };
  const auto play = [&](Chunk& chunk) {
    double untold = 0;  // The chunk's games that are played, but not yet in `games`,
    double told = 0;    // and those that are.
    std::optional<Stopwatch> since_tick;
    const auto on_progress = [&](std::uint64_t more_games) {
      untold += static_cast<double>(more_games);
      pipeline.throw_if_stopped();
      if (since_tick && since_tick->seconds() < chunk_seconds) return;
      since_tick.emplace();
      told += untold;
      games += std::exchange(untold, 0);
      pipeline.report_if_free(tick);
    };
    const auto watch = threads.counts_efforts() ? std::optional(Stopwatch()) : std::nullopt;
    chunk.fill(work);
    for (const Chunk::Part& part : chunk.parts) {
      const std::span tasks = part.list.open();
      if (part.kernel && !tasks.empty()) part.kernel->play(tasks, std::ref(on_progress));
    }
    if (watch) threads.add_effort({chunk.games, watch->seconds()});
    games += chunk.games - told;
    pipeline.report_if_free(tick);
  };
  const auto report = [&](const Chunk& chunk) {
    chunk.report_to(listener);
    tick();
  };
  pipeline.run([&] { return chunker.next(limits); }, [&] { return chunker.is_empty(); }, play,
               report);
}

}  // namespace ttt
