// What threads, chunks and checkpoints cost.

#include <fmt/format.h>
#include <unistd.h>

#include <filesystem>

#include "base/system/cpus.hpp"
#include "game/variant.hpp"
#include "run/chunker.hpp"
#include "run/pipeline.hpp"
#include "run/thread_runner.hpp"
#include "timing.hpp"

namespace ttt::bench {
namespace {

constexpr std::uint64_t billion = 1'000'000'000;

double seconds_to_play(const Engine& engine, const Job& job) {
  const Stopwatch watch;
  benchmark::DoNotOptimize(engine.play(job));
  return watch.seconds();
}

// The two take turns.
void compare_threads(benchmark::State& state, int threads, int against, std::uint64_t games) {
  allow_threads(threads);
  const Engine engine({.threads = threads});
  const Engine other({.threads = against});
  const Job job{42, games};
  double seconds = 0;
  double others_seconds = 0;
  while (state.KeepRunning()) {
    others_seconds += seconds_to_play(other, job);
    const double turn = seconds_to_play(engine, job);
    state.SetIterationTime(turn);
    seconds += turn;
  }
  state.counters["games/s"] = static_cast<double>(state.iterations() * games) / seconds;
  state.counters["ratio"] = others_seconds / seconds;
}

template <class Action>
void time_each(benchmark::State& state, const Action& action) {
  while (state.KeepRunning()) {
    const Stopwatch watch;
    action();
    state.SetIterationTime(watch.seconds());
  }
}

// What no second thread can help with: setting up a run, and finishing it.
void time_empty_run(benchmark::State& state) {
  time_each(state, [] { seconds_to_play(Engine({.threads = 1}), {42, 0}); });
}

void time_small_call(benchmark::State& state) {
  std::uint64_t seed = 0;
  const Engine engine;
  time_each(state, [&] { benchmark::DoNotOptimize(engine.play({++seed, 100})); });
}

// Setting up games is most of what there is to do here.
void time_many_boards(benchmark::State& state) {
  time_each(state, [] {
    Jobs jobs;
    for (int i = 0; i < 1000; ++i) {
      jobs.push_back(
          {1, 10, {{"board", size_text({20 + i % 45, 20 + i / 45})}, {"in_a_row", "5"}}});
    }
    benchmark::DoNotOptimize(Engine().play_all(jobs));
  });
}

// What the pipeline itself costs.
double seconds_per_empty_chunk(Threads& threads) {
  constexpr int chunks = 1000;
  int cut = 0;
  const auto next = [&] { return Chunk{.games = static_cast<double>(++cut)}; };
  const auto pass = [](Chunk& chunk) { benchmark::DoNotOptimize(chunk); };
  const Stopwatch watch;
  Pipeline(threads).run(next, [&] { return cut == chunks; }, pass, pass);
  return watch.seconds() / chunks;
}

// How busy the ordered stages would be in a run of ten seconds, if they were one stage and bore all
// of the pipeline's cost. The chunks are those that so many threads would be given.
void time_ordered_stages(benchmark::State& state, const Game& game, int threads) {
  constexpr double run_seconds = 10;
  ThreadRunner runner;
  const std::shared_ptr<const KernelSet> kernel_set = runner.kernel_cache.of(game->rules, billion);
  const Stopwatch playing;
  benchmark::DoNotOptimize(kernel_set->play(game->start, 42, {0, 1 << 20}));
  const Job job{42, static_cast<std::uint64_t>(0x1p20 / playing.seconds() * run_seconds * threads),
                game};
  const JobList whole_job{1, [&](std::size_t) { return JobList::Entry(job, {0, job.games}); }};
  const Work work = work_of(whole_job, static_cast<double>(job.games));
  Tally sum;
  const Listener listener{[&](const TaskList& list) { sum += list.open().front().tally(); }};
  double chunks = 0;
  double seconds = 0;
  while (state.KeepRunning()) {
    const double pipeline_seconds = seconds_per_empty_chunk(runner.threads);
    const Stopwatch watch;
    for (Chunker chunker(work, runner.kernel_cache); !chunker.is_empty(); ++chunks) {
      Chunk chunk = chunker.next(ThreadRunner::chunk_limits(threads, threads));
      chunk.fill(work);
      chunk.report_to(listener);
      seconds += pipeline_seconds;
    }
    seconds += watch.seconds();
    state.SetIterationTime(watch.seconds());
  }
  const double all_runs_seconds = run_seconds * static_cast<double>(state.iterations());
  state.counters["chunks/s"] = chunks / all_runs_seconds;
  state.counters["ns/chunk"] = 1e9 * seconds / chunks;
  state.counters["busy_percent"] = 100 * seconds / all_runs_seconds;
}

void time_save(benchmark::State& state, const Game& game) {
  const std::vector results(10'000, Engine().play({42, billion, game}, {0, 100'000}));
  const std::filesystem::path path =
      std::filesystem::temp_directory_path() / fmt::format("ttt-bench-{}.json", getpid());
  time_each(state, [&] {
    write_results(path, results);
    std::filesystem::remove(path);  // It is unfinished, so nothing may be written over it.
  });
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
  add("serial/small_call", time_small_call)->Unit(benchmark::kMicrosecond);
  add("serial/1000_boards", time_many_boards);
  for (const Game& game : {Game(), Game{{"board", "15x15"}, {"in_a_row", "5"}}}) {
    add("serial/384_threads/" + game.attributes()["board"],
        [=](benchmark::State& state) { time_ordered_stages(state, game, 384); });
  }
  add("checkpoint/10000_jobs/3x3", [](benchmark::State& state) { time_save(state, Game()); });
  add("checkpoint/10000_jobs/15x15",
      [](benchmark::State& state) { time_save(state, {{"board", "15x15"}, {"in_a_row", "5"}}); });
}

}  // namespace ttt::bench
