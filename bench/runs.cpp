// What threads, chunks and checkpoints cost.

#include <fmt/format.h>

#include <filesystem>

#include "draws.hpp"
#include "io/results/checkpoint.hpp"
#include "run/cpus.hpp"
#include "run/dispenser.hpp"
#include "run/thread_runner.hpp"

namespace ttt::bench {
namespace {

constexpr std::uint64_t billion = 1'000'000'000;

Work one_job(std::uint64_t games, const GameChoice& choice = {}) {
  return {1, [job = make_job(make_game(choice), 42, games)](std::size_t) {
            return Task{job, {0, job.games}};
          }};
}

double seconds_to_run(Runner& runner, const Work& work) {
  const Stopwatch watch;
  runner.run(work, {[](std::size_t, const Tally&, bool) {}});
  return watch.seconds();
}

// The two take turns.
void compare_threads(benchmark::State& state, int threads, int against, std::uint64_t games) {
  ThreadRunner runner({threads, {}});
  ThreadRunner other({against, {}});
  const Work work = one_job(games);
  double seconds = 0;
  double others_seconds = 0;
  while (state.KeepRunning()) {
    others_seconds += seconds_to_run(other, work);
    const double turn = seconds_to_run(runner, work);
    state.SetIterationTime(turn);
    seconds += turn;
  }
  state.counters["games/s"] = static_cast<double>(state.iterations() * games) / seconds;
  state.counters["ratio"] = others_seconds / seconds;
}

// What no second thread can help with: setting up a run, and finishing it.
void time_empty_run(benchmark::State& state) {
  while (state.KeepRunning()) {
    const Stopwatch watch;
    ThreadRunner runner({1, {}});
    seconds_to_run(runner, one_job(0));
    state.SetIterationTime(watch.seconds());
  }
}

// The serial stages for one chunk, with the chunks that so many threads would be given.
void time_chunks(benchmark::State& state, int threads) {
  const Work work = one_job(billion);
  const Tally tally = Player({}, best_target()).play(42, {0, 1000});
  Tally sum;
  const Listener listener{[&](std::size_t, const Tally& some, bool) { sum += some; }};
  double chunks = 0;
  double seconds = 0;
  while (state.KeepRunning()) {
    Dispenser dispenser(work, best_target());
    dispenser.next(1e-9, 1);  // Makes the player, which is part of an empty run.
    const Stopwatch watch;
    for (; !dispenser.is_empty(); ++chunks) {
      Chunk chunk =
          dispenser.next(ThreadRunner::usual_chunk_seconds, ThreadRunner::chunk_share(threads));
      chunk.pieces.front().tally = tally;
      chunk.report_to(listener);
    }
    seconds += watch.seconds();
    state.SetIterationTime(watch.seconds());
  }
  state.counters["chunks/thread"] = chunks / threads / static_cast<double>(state.iterations());
  state.counters["ns/chunk"] = 1e9 * seconds / chunks;
}

// Everything about a chunk but its games: in a position that is already won, those cost nothing.
void time_queue(benchmark::State& state) {
  ThreadRunner runner;
  const Work work =
      one_job(billion * billion,
              {.size = {}, .in_a_row = {}, .position = parse_position("XXX/OO./..."), .rng = {}});
  double chunks = 0;
  double seconds = 0;
  while (state.KeepRunning()) {
    const Stopwatch watch;
    runner.run(work, {[&](std::size_t, const Tally&, bool) { ++chunks; }});
    seconds += watch.seconds();
    state.SetIterationTime(watch.seconds());
  }
  state.counters["ns/chunk"] = 1e9 * seconds / chunks;
}

void time_save(benchmark::State& state, const GameChoice& choice) {
  constexpr std::size_t jobs = 10'000;
  const Job job = make_job(make_game(choice), 42, billion);
  const Tally tally = Player(job.start(), best_target()).play(42, {0, 100'000});
  const Result result{{}, Jobs(jobs, job), std::deque(jobs, tally)};
  const std::filesystem::path path =
      std::filesystem::temp_directory_path() / fmt::format("ttt-bench-{}.json", getpid());
  const Checkpoint checkpoint(path);
  while (state.KeepRunning()) {
    const Stopwatch watch;
    checkpoint.save(result);
    state.SetIterationTime(watch.seconds());
  }
  std::filesystem::remove(path);
}

}  // namespace

void add_runs() {
  for (const std::uint64_t billions : {1, 10}) {
    add(fmt::format("threads/2_against_1/{}e9", billions), [=](benchmark::State& state) {
      compare_threads(state, 2, 1, billions * billion);
    })->Iterations(4);
    add(fmt::format("threads/256_against_one_per_cpu/{}e9", billions),
        [=](benchmark::State& state) {
          compare_threads(state, 256, usable_cpus(), billions * billion);
        })
        ->Iterations(4);
  }
  add("serial/empty_run", time_empty_run);
  add("serial/whole_chunk", time_queue);
  add("serial/chunks_for_256_threads", [](benchmark::State& state) { time_chunks(state, 256); });
  add("checkpoint/10000_jobs/3x3", [](benchmark::State& state) { time_save(state, {}); });
  add("checkpoint/10000_jobs/15x15",
      [](benchmark::State& state) { time_save(state, {Size{15, 15}, 5, {}, {}}); });
}

}  // namespace ttt::bench
