#include <stdexcept>

#include "base/system/cpus.hpp"
#include "run/remote.hpp"
#include "run/thread_runner.hpp"
#include "support/catch.hpp"
#include "support/data.hpp"

namespace ttt::test {
namespace {

constexpr std::uint64_t endless = 1'000'000'000'000'000'000;

Jobs mixed_jobs(std::uint64_t seed) {
  pcg32 random(seed);
  const std::array games{Game(), game_of({{4, 4}, 3}), Game{{"rng", "lab"}}};
  Jobs jobs;
  for (int i = 0; i < 60; ++i)
    jobs.push_back({random(), random(1U << random(15)), games[random(3)]});
  jobs.push_back({1, 4'500'001});
  return jobs;
}

// The last two thirds of each job.
Work work_of(const Jobs& jobs) {
  Work work{jobs.size(),
            [&](std::size_t i) { return Task{&jobs[i], {jobs[i].games / 3, jobs[i].games}}; }};
  for (std::size_t i = 0; i < work.tasks; ++i)
    work.games += static_cast<double>(work.task(i).range.size());
  return work;
}

Tally play_whole(const Task& task) {
  return play_on("", task.job->game, task.job->seed, task.range);
}

void run_on(int threads, const Work& work, const Listener& listener) {
  allow_threads(64);
  ThreadRunner({threads}).run(work, listener);
}

}  // namespace

TEST_CASE("1, 3 and 64 threads agree, also with fewer games than threads", "[run]") {
  for (const Jobs& jobs : {mixed_jobs(1), {{9, 2}}, {{9, 0}}}) {
    const Work work = work_of(jobs);
    std::vector<Tally> expected(work.tasks);
    for (std::size_t i = 0; i < work.tasks; ++i) expected[i] = play_whole(work.task(i));
    for (const int threads : {1, 3, 64}) {
      std::vector<Tally> tallies(1);
      run_on(threads, work, {[&](std::size_t, const Tally& tally, bool finished) {
               tallies.back() += tally;
               if (finished) tallies.emplace_back();
             }});
      tallies.pop_back();
      CHECK((tallies == expected));
    }
  }
}

TEST_CASE("chunks of any size cover each game once, in ascending order", "[run]") {
  const Jobs jobs = mixed_jobs(2);
  const Work work = work_of(jobs);
  KernelCache kernel_cache(find_target());
  for (const double seconds : {1e-9, 1e-4, 1.0}) {
    Chunker chunker(work, kernel_cache);
    std::size_t task = 0;
    std::uint64_t covered = 0;
    while (!chunker.is_empty()) {
      for (const Chunk::Part& piece : chunker.next({seconds, 0.3, seconds / 10}).parts) {
        REQUIRE(piece.task_index == task);
        REQUIRE(piece.task.range.first == work.task(task).range.first + covered);
        covered += piece.task.range.size();
        REQUIRE(piece.finishes_task == (covered == work.task(task).range.size()));
        if (piece.finishes_task) ++task, covered = 0;
      }
    }
    CHECK(task == work.tasks);
  }
}

TEST_CASE("nothing is prepared for a job of no games", "[run]") {
  const Jobs jobs(5, {1, 0, game_of({{64, 64}, 5})});
  const Work work = work_of(jobs);
  KernelCache kernel_cache(find_target());
  const Chunk chunk = Chunker(work, kernel_cache).next({1, 1, 1});
  CHECK(chunk.parts.size() == 5);
  for (const Chunk::Part& part : chunk.parts) CHECK(part.kernel == nullptr);
}

TEST_CASE("a small job from a new position is one chunk, however many threads there are", "[run]") {
  pcg32 random(3);
  Board four({7, 6}, 4);
  four.add_gravity();
  KernelCache kernel_cache(find_target());
  for (int round = 0; round < 20; ++round) {
    const Jobs jobs{{1, 150, game_of(random_position(four, 6, random))}};
    const Work work = work_of(jobs);
    Chunker chunker(work, kernel_cache);
    CHECK(chunker.next(ThreadRunner::chunk_limits(64, 64)).games == 100);
  }
}

TEST_CASE("chunks grow with the CPUs, but a stop never waits long for them", "[run]") {
  for (const int cpus : {1, 2, 16, 100, 384}) {
    CHECK(cpus / ThreadRunner::chunk_limits(cpus, cpus).seconds < 10'000);  // Chunks a second.
    for (const int threads : {cpus, 8 * cpus, 4096})
      CHECK(ThreadRunner::chunk_limits(threads, cpus).seconds * threads / cpus < 0.4);
  }
}

TEST_CASE("a estimate grows step by step, and is not fooled by short games or turns", "[run]") {
  const Job job{1, 1000};
  const auto turn = [&](SpeedEstimate& estimate, double guessed, double seconds, int last_move) {
    Chunk chunk{{{0, {&job, {0, 1000}}}}, 1000, guessed, 9000};
    Tally tally;
    tally.add_wins(last_move, 1000);
    estimate.take(chunk, {tally}, seconds);
    CHECK(chunk.parts.front().tally == tally);
    return estimate.speed();
  };
  SpeedEstimate estimate;
  const double first = estimate.speed();
  CHECK(turn(estimate, 100, 1, 9) == 8 * first);
  CHECK(turn(estimate, 2, 1, 9) == 2);
  CHECK(turn(estimate, 1e-6, 1e-3, 9) == 2);
  CHECK(turn(estimate, 10, 1, 1) < 2.1);
  CHECK(turn(estimate, 1, 2, 9) == 0.5);
}

TEST_CASE("a listener that throws stops an endless run, and has heard a prefix", "[run]") {
  for (const Game& game : {Game(), Game{{"rng", "lab"}}}) {
    const Job job{5, endless, game};
    Tally heard;
    int ticks = 0;
    const Listener listener{[&](std::size_t, const Tally& tally, bool) { heard += tally; },
                            [&](double) {
                              if (++ticks == 8) throw std::range_error("enough");
                            }};
    const Work work{2, [&](std::size_t) { return Task{&job, {0, endless}}; }, 2e18};
    CHECK_THROWS_AS(run_on(3, work, listener), std::range_error);
    CHECK(ticks == 8);
    CHECK(heard == play_whole({&job, {0, heard.games()}}));
  }
}

TEST_CASE("a short job is heard of while an endless one that cannot be cut is played", "[run]") {
  const Game lab{{"rng", "lab"}};
  const Jobs jobs{{1, 10, lab}, {2, endless, lab}};
  for (const int threads : {1, 3}) {
    CHECK_THROWS_AS(run_on(threads, work_of(jobs), {[](std::size_t, const Tally&, bool) {
                             throw std::range_error("heard");
                           }}),
                    std::range_error);
  }
}

TEST_CASE("shards meet end to end, whatever the counts", "[run]") {
  CHECK(part_of({1, 10}, Shard{2, 3}) == Range{3, 6});
  CHECK(part_of({1, 2}, Shard{1, 3}) == Range{0, 0});
  CHECK(part_of({1, endless}, Shard{700, 700}) == Range{998'571'428'571'428'571, endless});
  CHECK_HAS(refusal([] { parse_shard("0/100"); }), "array 1-100");
  CHECK_HAS(refusal([] { parse_shard("4/3"); }), "no part 4");
}

}  // namespace ttt::test
