// A oneTBB pipeline of three stages: cut a chunk, in order; play it, in parallel; report it, in
// order.

#include "run/thread_runner.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/limits.hpp"
#include "base/system/cpus.hpp"
#include "run/dispenser.hpp"
#include "run/pipeline.hpp"

namespace ttt {
namespace {

// The last two stages.
class Stages : public Brake {
 public:
  explicit Stages(const Listener& listener) : listener_(listener) {}

  void play(Chunk& chunk) {
    unless_stopped([&] {
      double counted = 0;  // The chunk's games that are in `games_`.
      double before = 0;   // Those of its finished pieces.
      const Pulse pulse = [&](std::uint64_t games) {
        const double played = before + static_cast<double>(games);
        count(played - std::exchange(counted, played));
      };
      for (Chunk::Piece& piece : chunk.pieces) {
        if (!piece.lineup) continue;
        piece.tally = piece.lineup->play(piece.task.job->seed, piece.task.range, pulse);
        before += static_cast<double>(piece.task.range.size());
      }
      pulse(0);
    });
  }

  void report(const Chunk& chunk) {
    const std::scoped_lock lock(listening_);
    unless_stopped([&] { chunk.report_to(listener_); });
    unless_stopped([&] { listener_.tick(games_); });
  }

 private:
  // Ticks come from here too, since the ordered stage is silent while one chunk is late.
  void count(double games) {
    games_ += games;
    if (const std::unique_lock lock(listening_, std::try_to_lock); lock) {
      unless_stopped([&] { listener_.tick(games_); });
    }
    if (is_stopped()) throw Cancelled();
  }

  const Listener& listener_;
  std::mutex listening_;
  std::atomic<double> games_ = 0;
};

}  // namespace

ThreadRunner::ThreadRunner(const Setup& setup)
    : threads_(setup.threads == 0 ? usable_cpus() : setup.threads),
      lineups_(find_target(setup.simd)) {
  if (threads_ < 0 || threads_ > most_threads) {
    throw bad_input("{} threads cannot be had; choose from 1 to {}, or 0 for the default", threads_,
                    most_threads);
  }
}

Setup ThreadRunner::setup() const {
  return {std::min(threads_, allowed_threads()), std::string(lineups_.target().name)};
}

void ThreadRunner::run(const Work& work, const Listener& listener) {
  const int threads = std::min(threads_, allowed_threads());
  // A stop waits for every thread's chunk, so chunks shrink when very many threads share each CPU.
  const double seconds = usual_chunk_seconds * std::min(1.0, 64.0 * usable_cpus() / threads);
  const double share = chunk_share(std::min(threads, usable_cpus()));
  Dispenser dispenser(work, [&](const Task& task) { return lineups_.of(task.job->game); });
  Stages stages(listener);

  Chunk next = dispenser.next(seconds, share, least_chunk_seconds);
  const auto cut = [&](tbb::flow_control& flow) {
    if (next.pieces.empty() || stages.is_stopped()) flow.stop();
    return std::exchange(next, dispenser.next(seconds, share, least_chunk_seconds));
  };
  const auto play = [&](Chunk chunk) {
    stages.play(chunk);
    return chunk;
  };
  const auto report = [&](const Chunk& chunk) { stages.report(chunk); };

  if (dispenser.is_empty()) {  // One chunk needs no second thread.
    report(play(std::move(next)));
  } else {
    const std::size_t chunks_in_hand = 32 + 4 * threads;  // Others go on while one is late.
    run_pipeline<Chunk>(threads, chunks_in_hand, cut, play, report);
  }
  stages.rethrow();
}

}  // namespace ttt
