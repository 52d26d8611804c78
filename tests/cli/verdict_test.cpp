// What bench makes of timings. They are made up, so that no test depends on a real one.

#include "plots/charts.hpp"
#include "support/catch.hpp"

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
  bench.scaling.timings = {
      {placement.threads, 1000, {1, 1}, 2.0 * placement.threads, false, {effort}}};
  return bench;
}

}  // namespace

TEST_CASE("a CPU is named if it is a tenth slower than the upper median of its kind", "[cli]") {
  CHECK_FALSE(bench_of({100, 91, 100}, {50, 50}).slow_cpus());
  CHECK_FALSE(bench_of({100, 0}).slow_cpus());
  CHECK(bench_of({100, 75}).slow_cpus() ==
        "1 thread lagged behind the median of its kind of core: CPU 1 at 75%.");
  const cli::View view = bench_view(bench_of({100, 100, 50}, {10, 40}));
  CHECK_HAS(view.text, "their kind of core: CPU 10 at 25%, CPU 2 at 50%.\n");
  CHECK_HAS(view.render(cli::Format::json),
            R"("thread_games_per_second": [100, 100, 50, 10, 40]})");
}

TEST_CASE("each doubt stays with the score in every form", "[cli]") {
  CHECK_HAS(bench_view(bench_of({1, 1})).render(cli::Format::json), "\"doubts\": []\n");
  const auto check = [](const std::string& doubt, void (*spoil)(cli::Benchmark&)) {
    cli::Benchmark bench = bench_of({1, 1});
    spoil(bench);
    REQUIRE(bench.doubts().size() == 1);
    CHECK_HAS(bench_view(bench).text, "with 2 threads\nDoubt:     " + bench.doubts()[0] + '\n');
    for (const std::string& form :
         {bench_view(bench).render(cli::Format::json), bench_view(bench).render(cli::Format::csv),
          bench_chart(bench).script})
      CHECK_HAS(form, doubt);
  };
  check("13% apart", [](cli::Benchmark& bench) { bench.scaling.timings[0].seconds[1] = 0.88; });
  check("too short", [](cli::Benchmark& bench) { bench.scaling.timings[0].fell_short = true; });
  check("only 89%", [](cli::Benchmark& bench) { bench.scaling.timings[0].cpu_seconds = 3.59; });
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
