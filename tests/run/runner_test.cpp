#include <stdexcept>

#include "base/system/cpus.hpp"
#include "run/pipeline.hpp"
#include "run/speed_estimate.hpp"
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
struct JobEnds {
  explicit JobEnds(Jobs all) : jobs(std::move(all)) {
    for (const Job& job : jobs) work.games += static_cast<double>(range_of(job).size());
  }
  static Range range_of(const Job& job) { return {job.games / 3, job.games}; }

  Jobs jobs;
  JobList ends{jobs.size(),
               [this](std::size_t i) { return JobList::Entry(jobs[i], range_of(jobs[i])); }};
  Work work = work_of(ends, 0);
};

void run_on(int threads, const Work& work, const Listener& listener) {
  allow_threads(64);
  ThreadRunner({threads}).run(work, listener);
}

}  // namespace

TEST_CASE("1, 3 and 64 threads agree, also with fewer games than threads", "[run]") {
  for (const Jobs& jobs : {mixed_jobs(1), {{9, 2}}, {{9, 0}}}) {
    std::vector<Tally> expected;
    for (const Job& job : jobs)
      expected.push_back(play_on("", job.game, job.seed, JobEnds::range_of(job)));
    for (const int threads : {1, 3, 64}) {
      std::vector<Tally> tallies(jobs.size());
      run_on(threads, JobEnds(jobs).work, {[&](const TaskList& list) {
               list.for_each([&](const Task& task) { tallies[task.index] += task.tally(); });
             }});
      CHECK((tallies == expected));
    }
  }
}

TEST_CASE("chunks of any size cover each game once, in ascending order", "[run]") {
  const JobEnds all(mixed_jobs(2));
  KernelCache kernel_cache(find_target());
  for (const double seconds : {1e-9, 1e-4, 1.0}) {
    std::size_t job = 0;
    std::uint64_t covered = 0;
    const auto cover = [&](const Task& task) {
      const Range whole = JobEnds::range_of(all.jobs[job]);
      REQUIRE(task.index == job);
      REQUIRE(task.range.first == whole.first + covered);
      covered += task.range.size();
      if (covered == whole.size()) ++job, covered = 0;
    };
    for (Chunker chunker(all.work, kernel_cache); !chunker.is_empty();) {
      Chunk chunk = chunker.next({seconds, 0.3, seconds / 10});
      chunk.fill(all.work);
      chunk.report_to({[&](const TaskList& list) { list.for_each(cover); }});
    }
    CHECK(job == all.jobs.size());
  }
}

TEST_CASE("nothing is prepared for a job of no games", "[run]") {
  const JobEnds all(Jobs(5, {1, 0, game_of({{64, 64}, 5})}));
  KernelCache kernel_cache(find_target());
  const Chunk chunk = Chunker(all.work, kernel_cache).next({1, 1, 1});
  CHECK(chunk.parts.at(0).tasks == Range{0, 5});
  CHECK(chunk.parts.at(0).kernel == nullptr);
}

TEST_CASE("a small job from a new position is one chunk, however many threads there are", "[run]") {
  pcg32 random(3);
  Board four({{7, 6}, 4, true});
  KernelCache kernel_cache(find_target());
  for (int round = 0; round < 20; ++round) {
    const JobEnds one({{1, 150, game_of(random_position(four, 6, random))}});
    Chunker chunker(one.work, kernel_cache);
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

TEST_CASE("a speed estimate grows step by step, and is not fooled by short games or turns",
          "[run]") {
  const auto turn = [&](SpeedEstimate& estimate, double guessed, double seconds, int last_move) {
    estimate.learn({.games = 1000, .seconds = guessed, .moves = 9000}, 1000.0 * last_move, seconds);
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
    Tally heard;
    int ticks = 0;
    const Listener listener{[&](const TaskList& list) { heard += list.open().front().tally(); },
                            [&](double) {
                              if (++ticks == 8) throw std::range_error("enough");
                            }};
    const Job job{5, endless, game};
    const JobList twice{2, [&](std::size_t) { return JobList::Entry(job, {0, endless}); }};
    CHECK_THROWS_AS(run_on(3, work_of(twice, 2e18), listener), std::range_error);
    CHECK(ticks == 8);
    CHECK(heard == play_on("", game, 5, {0, heard.games()}));
  }
}

TEST_CASE("a kernel that may be slow can be stopped before its games are over", "[run]") {
  const Game perfect = game_of(board_at("XOXOX/OXOX./...../...../.....", 5), "perfect");
  for (const auto& [target, game] :
       {std::pair{"reference", game_of({{64, 64}, 64}, "block")}, {"", perfect}}) {
    KernelCache kernel_cache(find_target(target));
    const std::vector tasks(3, JobRange{{1, 1, game}, {0, 1}});
    const TaskList list = list_of(tasks);
    const auto kernels = kernel_cache.of(game->rules, 3);
    const Kernel& kernel = *kernels->cheapest({game->start.view(), 1, 3}).kernel;
    CHECK_THROWS_AS(kernel.play(list.open(), [](std::uint64_t) { throw Cancelled(); }), Cancelled);
    CHECK(list.open().back().tally() == Tally({}, 1));
  }
}

TEST_CASE("a short job is heard of while an endless one that cannot be cut is played", "[run]") {
  const Game lab{{"rng", "lab"}};
  const Jobs jobs{{1, 10, lab}, {2, endless, lab}};
  for (const int threads : {1, 3}) {
    CHECK_THROWS_AS(run_on(threads, JobEnds(jobs).work,
                           {[](const TaskList&) { throw std::range_error("heard"); }}),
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

TEST_CASE("a pipeline whose cut fails lets go of its items", "[run]") {
  Threads threads(2);
  const auto item = std::make_shared<int>();
  int cuts = 0;
  const auto cut = [&] { return ++cuts < 20 ? item : throw std::bad_alloc(); };
  const auto pass = [](const std::shared_ptr<int>&) {};
  CHECK_THROWS_AS(Pipeline(threads).run(cut, [] { return false; }, pass, pass), std::bad_alloc);
  CHECK(item.use_count() == 1);
}

}  // namespace ttt::test
