#include "run/thread_runner.hpp"

#include <tbb/parallel_pipeline.h>

#include <algorithm>
#include <atomic>
#include <exception>
#include <mutex>
#include <utility>

#include "base/workers.hpp"
#include "play/plain.hpp"
#include "run/cpus.hpp"
#include "run/dispenser.hpp"

namespace ttt {
namespace {

// Lets many threads tell one listener, and keeps the first exception for the caller.
class Reporter {
 public:
  explicit Reporter(const Listener& listener) : listener_(listener) {}

  [[nodiscard]] bool is_stopped() const { return stopped_; }

  void count(double games) { games_ += games; }

  void report(const Chunk& chunk) {
    const std::scoped_lock lock(mutex_);
    tell([&] {
      chunk.report_to(listener_);
      listener_.tick(games_);
    });
  }

  // For a piece so long that the listener must not wait for its end.
  void tick_if_free() {
    const std::unique_lock lock(mutex_, std::try_to_lock);
    if (lock) tell([&] { listener_.tick(games_); });
  }

  void rethrow() const {
    if (exception_) std::rethrow_exception(exception_);
  }

 private:
  template <class Action>
  void tell(const Action& action) {
    try {
      if (!stopped_) action();
    } catch (...) {
      exception_ = std::current_exception();
      stopped_ = true;
    }
  }

  const Listener& listener_;
  std::mutex mutex_;
  std::atomic<double> games_ = 0;
  std::atomic<bool> stopped_ = false;
  std::exception_ptr exception_;
};

// A stop leaves the tally short, but then nobody hears of it.
Tally play_lab_task(const Task& task, Reporter& reporter) {
  constexpr std::uint64_t games_between_ticks = 1 << 14;
  LabPlayer player(task.job.seed);
  Tally tally;
  for (std::uint64_t left = task.range.size(); left > 0 && !reporter.is_stopped();) {
    const std::uint64_t games = std::min(left, games_between_ticks);
    tally += player.play(games);
    left -= games;
    reporter.count(static_cast<double>(games));
    if (left > 0) reporter.tick_if_free();
  }
  return tally;
}

void play_chunk(Chunk& chunk, Reporter& reporter) {
  double games = 0;
  for (Piece& piece : chunk.pieces) {
    if (reporter.is_stopped()) return;
    if (piece.player) {
      piece.tally = piece.player->play(piece.task.job.seed, piece.task.range);
      games += static_cast<double>(piece.task.range.size());
    } else {
      piece.tally = play_lab_task(piece.task, reporter);
    }
  }
  reporter.count(games);
}

}  // namespace

ThreadRunner::ThreadRunner(const Setup& setup)
    : cpus_(usable_cpus()),
      threads_(setup.threads.value_or(cpus_)),
      target_(setup.target()),
      workers_(std::make_unique<Workers>(threads_)) {}

ThreadRunner::~ThreadRunner() = default;

// Long enough for the kernels' full speed. A stop waits for every thread's chunk, so chunks shrink
// when very many threads take turns on each CPU.
double ThreadRunner::chunk_seconds() const {
  return 0.005 * std::min(1.0, 64.0 * cpus_ / threads_);
}

void ThreadRunner::run(const Work& work, const Listener& listener) {
  using tbb::filter_mode;
  Dispenser dispenser(work, target_);
  Reporter reporter(listener);
  const auto hand_out = [&](tbb::flow_control& flow) {
    if (dispenser.is_empty() || reporter.is_stopped()) {
      flow.stop();
      return Chunk();
    }
    return dispenser.next(chunk_seconds(), chunk_share());
  };
  const auto play = [&](Chunk chunk) {
    play_chunk(chunk, reporter);
    return chunk;
  };
  const auto report = [&](const Chunk& chunk) { reporter.report(chunk); };

  // Enough for the others to go on while one chunk is late.
  const std::size_t chunks_in_flight = 32 + 4 * static_cast<std::size_t>(threads_);
  workers_->execute([&] {
    tbb::parallel_pipeline(chunks_in_flight,
                           tbb::make_filter<void, Chunk>(filter_mode::serial_in_order, hand_out) &
                               tbb::make_filter<Chunk, Chunk>(filter_mode::parallel, play) &
                               tbb::make_filter<Chunk, void>(filter_mode::serial_in_order, report));
  });
  reporter.rethrow();
}

}  // namespace ttt
