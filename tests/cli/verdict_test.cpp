// What bench makes of timings. They are made up, so that no test depends on a real one.

#include "plots/charts.hpp"
#include "support/catch.hpp"
#include "views/bench.hpp"

namespace ttt::test {
namespace {

// A steady run on performance cores, and then efficiency ones from number 10, with those speeds.
cli::Benchmark bench_of(const std::vector<double>& speeds,
                        const std::vector<double>& slower_kind = {}) {
  cli::Benchmark bench{};
  Placement placement{"node", "CPU", static_cast<int>(speeds.size() + slower_kind.size())};
  RankEffort effort;
  for (const auto* kind : {&speeds, &slower_kind}) {
    for (int number = kind == &speeds ? 0 : 10; const double speed : *kind) {
      bench.machine.cpus.push_back(
          {.number = number, .kind = kind == &speeds ? "performance" : "efficiency"});
      placement.cpus.push_back(number++);
      effort.by_thread.push_back({2 * speed, 2});
    }
  }
  bench.placements = {{placement}};
  bench.timings = {{placement.threads, 1000, {1, 1}, 2.0 * placement.threads, false, {effort}}};
  return bench;
}

}  // namespace

TEST_CASE("timings give the median rate and notice noise", "[cli]") {
  const cli::Timings steady{1, 100, {1.0, 1.02, 0.98}};
  const auto beside_steady = [&](const cli::Timings& runs) {
    cli::Benchmark bench = bench_of({1});
    bench.timings = {steady, runs};
    for (cli::Timings& timings : bench.timings) timings.efforts.resize(1);
    bench.placements.resize(2, bench.placements.front());
    return bench.rows().back();
  };
  CHECK(beside_steady(steady).median == 100);
  CHECK_FALSE(beside_steady(steady).is_noisy);
  const cli::BenchRow noisy = beside_steady({4, 100, {0.5, 0.25, 1.0, 0.2}});
  CHECK(noisy.median == 300);
  CHECK(noisy.is_noisy);
  CHECK(noisy.speed_up == 3);
  CHECK(std::abs(noisy.serial_fraction.value_or(0) - 1.0 / 9) < 1e-12);
  CHECK_FALSE(beside_steady({2, 100, {1.5}}).serial_fraction);
  CHECK(beside_steady({2, 100, {0.4}}).serial_fraction == 0);
  CHECK(beside_steady({2, 100, {1, 3}, 6}).cpu_use == 0.75);
  CHECK(beside_steady({1, 100, {1e-5}}).is_noisy);
}

TEST_CASE("a CPU is named if it is a tenth slower than the upper median of its kind", "[cli]") {
  CHECK_FALSE(slow_cpus(bench_of({100, 91, 100}, {50, 50}).cpu_speeds()));
  CHECK_FALSE(slow_cpus(bench_of({100, 0}).cpu_speeds()));
  CHECK(slow_cpus(bench_of({100, 75}).cpu_speeds()) ==
        "1 thread lagged behind the median of its kind of core: CPU 1 at 75%.");
  const cli::View view = bench_view(bench_of({100, 100, 50}, {10, 40}));
  CHECK_HAS(view.text, "their kind of core: CPU 10 at 25%, CPU 2 at 50%.\n");
  CHECK_HAS(view.render(Format::json), R"("thread_games_per_second": [100, 100, 50, 10, 40]})");
}

TEST_CASE("each doubt stays with the score in every form", "[cli]") {
  CHECK_HAS(bench_view(bench_of({1, 1})).render(Format::json), "\"doubts\": [],\n");
  const auto check = [](const std::string& doubt, void (*spoil)(cli::Benchmark&)) {
    cli::Benchmark bench = bench_of({1, 1});
    spoil(bench);
    REQUIRE(bench.doubts().size() == 1);
    CHECK_HAS(bench_view(bench).text, "with 2 threads\nDoubt:     " + bench.doubts()[0] + '\n');
    for (const std::string& form :
         {bench_view(bench).render(Format::json), bench_view(bench).render(Format::csv),
          bench_chart(bench).script})
      CHECK_HAS(form, doubt);
  };
  check("13% apart", [](cli::Benchmark& bench) { bench.timings[0].seconds[1] = 0.88; });
  check("too short", [](cli::Benchmark& bench) { bench.timings[0].fell_short = true; });
  check("only 89%", [](cli::Benchmark& bench) { bench.timings[0].cpu_seconds = 3.59; });
  check("more threads than CPUs.",
        [](cli::Benchmark& bench) { bench.placements[0][0].exceeds_cpus = true; });
  check("made up", [](cli::Benchmark& bench) { bench.machine.is_made_up = true; });
  check("failed its checks", [](cli::Benchmark& bench) { bench.failed_checks = {"one"}; });
}

TEST_CASE("the slowest ten ranks are listed, slowest first", "[cli]") {
  cli::BenchRow score;
  for (int rank = 0; rank < 12; ++rank)
    score.by_rank.push_back({"n" + std::to_string(rank), "M", 4, rank == 7 ? 50.0 : 100.0});
  const std::string table = rank_table(score);
  CHECK_HAS(table, "CPU\n7       n7        4       50            50%    M\n0 ");
  CHECK(table.ends_with(
      "n9        4      100           100%    M\nThe JSON has the other 2 ranks.\n"));
}

}  // namespace ttt::test
