#include <stdexcept>

#include "play/plain.hpp"
#include "run/chunk_queue.hpp"
#include "run/scaling.hpp"
#include "run/shard.hpp"
#include "run/thread_runner.hpp"
#include "support/catch.hpp"
#include "support/data.hpp"
#include "ttt/simulate.hpp"

namespace ttt::test {
namespace {

std::vector<Task> mixed_tasks(std::uint64_t seed) {
  pcg32 random(seed);
  const std::array games{make_game({}), make_game({Size{4, 4}, 3, {}, {}}),
                         make_game({{}, {}, {}, Rng::lab})};
  std::vector<Task> tasks;
  for (int i = 0; i < 60; ++i) {
    const Job job = make_job(games[random(3)], random(), random(1U << random(15)));
    tasks.push_back({job, {job.game->rng() == Rng::lab ? 0 : job.games / 3, job.games}});
  }
  tasks.push_back({make_job(games[0], 1, 3'000'001), {0, 3'000'001}});
  return tasks;
}

Tally play_whole(const Task& task) {
  if (task.job.game->rng() == Rng::lab) return LabPlayer(task.job.seed).play(task.range.size());
  return Player(task.job.start(), best_target()).play(task.job.seed, task.range);
}

Work work_of(const std::vector<Task>& tasks) {
  return {tasks.size(), [&](std::size_t i) { return tasks[i]; }};
}

}  // namespace

TEST_CASE("1, 3 and 64 threads agree, also with fewer games than threads", "[run]") {
  const Job few = make_job(make_game({}), 9, 2);
  for (const std::vector<Task>& tasks : {mixed_tasks(1), {{few, {0, 2}}}, {{few, {0, 0}}}}) {
    std::vector<Tally> expected(tasks.size());
    std::ranges::transform(tasks, expected.begin(), play_whole);
    for (const int threads : {1, 3, 64})
      CHECK((ThreadRunner({threads, {}}).play(tasks) == expected));
  }
}

TEST_CASE("chunks of any size cover each game once, in ascending order", "[run]") {
  const std::vector<Task> tasks = mixed_tasks(2);
  const Work work = work_of(tasks);
  for (const double seconds : {1e-9, 1e-4, 1.0}) {
    Dispenser dispenser(work, best_target());
    std::size_t task = 0;
    std::uint64_t covered = 0;
    while (!dispenser.is_empty()) {
      for (const Piece& piece : dispenser.next(seconds, 0.3).pieces) {
        REQUIRE(piece.task_index == task);
        REQUIRE(piece.task.range.first == tasks[task].range.first + covered);
        covered += piece.task.range.size();
        REQUIRE(piece.finishes_task == (covered == tasks[task].range.size()));
        if (piece.finishes_task) ++task, covered = 0;
      }
    }
    CHECK(task == tasks.size());
  }
}

TEST_CASE("chunks that come back out of order are reported in order", "[run]") {
  std::size_t made = 0;
  const auto source = [&] {
    Chunk chunk;
    chunk.pieces.emplace_back().task_index = made++;
    return std::optional(chunk);
  };
  std::vector<std::size_t> heard;
  const Listener listener{[&](std::size_t task, const Tally&, bool) { heard.push_back(task); }};
  ChunkQueue queue(source, listener, 3);
  const std::array chunks{queue.take(), queue.take(), queue.take()};
  queue.hand_back(*chunks[2]);
  queue.hand_back(*chunks[1]);
  CHECK(heard.empty());
  queue.hand_back(*chunks[0]);
  CHECK(heard == std::vector<std::size_t>{0, 1, 2});
}

TEST_CASE("a listener that throws stops an endless run, and has heard a prefix", "[run]") {
  for (const Rng rng : {Rng::pcg, Rng::lab}) {
    const Job job = make_job(make_game({{}, {}, {}, rng}), 5, 1'000'000'000'000'000'000);
    const std::vector<Task> tasks(2, {job, {0, job.games}});
    Tally heard;
    int ticks = 0;
    const Listener listener{[&](std::size_t, const Tally& tally, bool) { heard += tally; },
                            [&](double) {
                              if (++ticks == 4) throw std::range_error("enough");
                            }};
    CHECK_THROWS_AS(ThreadRunner({3, {}}).run(work_of(tasks), listener), std::range_error);
    CHECK(ticks == 4);
    CHECK(heard == play_whole({job, {0, heard.games()}}));
  }
}

TEST_CASE("shards meet end to end, whatever the counts", "[run]") {
  CHECK(part_of(10, Shard{2, 3}) == Range{3, 6});
  CHECK(part_of(2, Shard{1, 3}) == Range{0, 0});
  CHECK(part_of(1'000'000'000'000'000'000, Shard{700, 700}) ==
        Range{998'571'428'571'428'571, 1'000'000'000'000'000'000});
  CHECK_HAS(refusal([] { parse_shard("0/100"); }), "--array=1-100");
  CHECK_HAS(refusal([] { parse_shard("4/3"); }), "no part 4");
}

TEST_CASE("timings give the median rate and notice noise", "[run]") {
  const Timings steady{1, 100, {1.0, 1.02, 0.98}};
  const Timings noisy{4, 100, {0.5, 0.25, 1.0, 0.2}};
  CHECK(steady.median() == 100);
  CHECK(noisy.median() == 300);
  CHECK_FALSE(steady.is_noisy());
  CHECK(noisy.is_noisy());
  CHECK(Scaling{{steady, noisy}, {}}.speed_up(noisy) == 3);
}

TEST_CASE("the public library plays the same games, and throws the public error", "[run]") {
  const Totals totals = simulate({.seed = 1, .games = 100'000, .board = "4x3", .in_a_row = 3});
  CHECK(Counts{totals.x_wins, totals.o_wins, totals.draws} == Counts{59154, 37851, 2995});
  CHECK(totals.lengths.size() == 13);
  CHECK(simulate({.seed = 1, .games = 100'000, .position = ".../.X./...", .threads = 3}).x_wins ==
        69266);
  CHECK_HAS(refusal([] { simulate({.board = "4x4"}); }), "in a row");
  CHECK_HAS(refusal([] { simulate({.threads = -1}); }), "threads");
}

}  // namespace ttt::test
