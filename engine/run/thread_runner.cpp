#include "run/thread_runner.hpp"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <exception>

#include "base/workers.hpp"
#include "play/plain.hpp"
#include "run/chunk_queue.hpp"
#include "run/cpus.hpp"

namespace ttt {
namespace {

// A stop leaves the tally short, but then nobody hears of it.
Tally play_lab_task(const Task& task, ChunkQueue& queue) {
  constexpr std::uint64_t games_between_ticks = 1 << 14;
  LabPlayer player(task.job.seed);
  Tally tally;
  for (std::uint64_t left = task.range.size(); left > 0 && !queue.is_stopped();) {
    const std::uint64_t games = std::min(left, games_between_ticks);
    tally += player.play(games);
    left -= games;
    queue.count(static_cast<double>(games));
    if (left > 0) queue.tick_if_free();
  }
  return tally;
}

void play_chunk(Chunk& chunk, ChunkQueue& queue) {
  double games = 0;
  for (Piece& piece : chunk.pieces) {
    if (queue.is_stopped()) return;
    if (piece.player) {
      piece.tally = piece.player->play(piece.task.job.seed, piece.task.range);
      games += static_cast<double>(piece.task.range.size());
    } else {
      piece.tally = play_lab_task(piece.task, queue);
    }
  }
  queue.count(games);
}

}  // namespace

ThreadRunner::ThreadRunner(const Setup& setup)
    : cpus_(usable_cpus()),
      threads_(setup.threads.value_or(cpus_)),
      target_(setup.target()),
      workers_(std::make_unique<Workers>(threads_)) {}

ThreadRunner::~ThreadRunner() = default;

// A stop waits for every thread's chunk, so chunks shrink when very many threads share each CPU.
double ThreadRunner::chunk_seconds() const {
  return usual_chunk_seconds * std::min(1.0, 64.0 * cpus_ / threads_);
}

// One long task for each thread. With a task for each chunk, idle threads would spin in search of
// it, which costs a tenth of the throughput when 256 share two CPUs.
void ThreadRunner::run(const Work& work, const Listener& listener) {
  Dispenser dispenser(work, target_);
  const auto next_chunk = [&]() -> std::optional<Chunk> {
    if (dispenser.is_empty()) return std::nullopt;
    return dispenser.next(chunk_seconds(), chunk_share(std::min(threads_, cpus_)));
  };
  // Room enough for the others to go on while one chunk is late.
  ChunkQueue queue(next_chunk, listener, 32 + 4 * static_cast<std::size_t>(threads_));
  const auto play_chunks = [&](int /*thread*/) {
    try {
      while (Chunk* const chunk = queue.take()) {
        play_chunk(*chunk, queue);
        queue.hand_back(*chunk);
      }
    } catch (...) {
      queue.stop(std::current_exception());
    }
  };
  workers_->execute(
      [&] { tbb::parallel_for(0, threads_, play_chunks, tbb::simple_partitioner()); });
  queue.rethrow();
}

}  // namespace ttt
