#include <thread>

#include "bench/scaling.hpp"
#include "commands/commands.hpp"
#include "run/thread_runner.hpp"
#include "support/catch.hpp"
#include "support/data.hpp"
#include "support/sandbox.hpp"

namespace ttt::test {
namespace {

// A faulty machine: it scores every game of the tasks that `is_hit` picks as a draw.
class FaultyRunner final : public Runner {
 public:
  using Fault = bool (*)(int threads, const Task& task);

  FaultyRunner(const Setup& setup, Fault is_hit) : runner_(setup), is_hit_(is_hit) {}

  [[nodiscard]] Setup setup() const override { return runner_.setup(); }
  ThreadRunner& local() override { return runner_; }
  std::vector<RankEffort> take_efforts() override { return runner_.take_efforts(); }
  void run(const Work& work, const Listener& listener) override {
    runner_.run(work, {[&](const TaskList& list) {
                  for (const Task& task : list.open()) {
                    if (is_hit_(setup().threads, task))
                      std::fill_n(task.lines, task.wins_by_move().size(), 0);
                  }
                  listener.played(list);
                }});
  }

 private:
  ThreadRunner runner_;
  Fault is_hit_;
};

std::string failed_bench(FaultyRunner::Fault is_hit) {
  const Sandbox box;
  cli::Options options;
  options.threads = {1, 2};
  options.games = "10000";
  options.runs = 1;
  options.output = box.folder() / "out";
  const auto make_engine = [&](const Setup& setup) {
    allow_threads(setup.threads);
    return Engine(std::make_shared<FaultyRunner>(setup, is_hit));
  };
  CHECK(cli::run_bench(options, {make_engine}) == cli::Status::failed);
  return box.read("out");
}

}  // namespace

TEST_CASE("bench checks itself and keeps every timing", "[release]") {
  const Sandbox box;
  const std::string json = box.out(
      "ttt-par bench -t 3,1 --duration 0.01 --runs 2 --plot b.svg --format json 2>/dev/null");
  CHECK_HAS(json, R"("signature": [58500391, 28802952, 12696657])");
  CHECK_HAS(json, R"("checks_passed": true)");
  CHECK_HAS(json, R"({"threads": 3, "games_per_second": )");
  CHECK_HAS(box.read("b.svg"), "ideal");
  CHECK(
      box.out("ttt-par bench -t 1 --games 1000 --runs 3 --board 4x4 -k 3 --format csv 2>/dev/null |"
              "tail -1 | cut -d, -f11 | wc -w") == "3\n");
}

TEST_CASE("a stall in the warm-up does not leave runs of one game", "[cli]") {
  const auto stalls_first = [](int, const Task& task) {
    if (task.seed == 1) std::this_thread::sleep_for(std::chrono::milliseconds(300));
    return false;
  };
  const std::array engines{Engine(std::make_shared<FaultyRunner>(Setup{1}, stalls_first))};
  const cli::Timings timings =
      cli::measure_scaling({Game(), 2, 0.1, {}}, engines, [](const Progress&) {}).at(0);
  CHECK(timings.seconds.size() == 2);
  CHECK((timings.fell_short || std::ranges::min(timings.seconds) >= 0.1 / 3));
}

TEST_CASE("saved results are compared, also with those of release 1.0", "[release]") {
  const Sandbox box;
  box.out(
      "ttt-par bench -t 1 --games 1000 --runs 1 --label \"=it's \\`ours\\`\" -o a.json 2>log; cp "
      "$DATA/v1/bench.json old.json;"
      "sed 's/\"3x3\"/\"4x4\"/; s/\"version\": \"[^\"]*\"/\"version\": \"9\"/' old.json "
      ">other.json");
  for (const char* key :
       {"\"format\": \"ttt-par bench\"", "\"date\": \"20", "\"score\": ", "\"kernel\": \"Linux "}) {
    CHECK_HAS(box.read("a.json"), key);
  }
  CHECK_HAS(box.out("ttt-par bench --compare a.json a.json --format csv"), "\r\n'=it's `ours`,");
  CHECK_HAS(box.out("ttt-par bench --compare old.json old.json --format json"),
            R"("comparable": true)");
  const std::string table =
      box.out("ttt-par bench --compare old.json a.json other.json --plot c.svg");
  CHECK_HAS(table,
            "Not comparable: other.json is for another board (4x4, 3 in a row, position: empty), "
            "and is of version 9, not 1.0.0.");
  CHECK_HAS(box.read("c.svg"), "=it's `ours`");
  CHECK_HAS(box.error("ttt-par bench --compare a.json $DATA/v1/result.json"),
            "is not a result of bench");
  CHECK_HAS(box.error("ttt-par bench --compare a.json --runs 2"), "--runs: does not apply");
  CHECK_HAS(box.error("ttt-par bench --compare a.json -o a.json"), "would be lost");
  CHECK_HAS(box.error("ttt-par bench --compare"), "needs saved results");
  CHECK_HAS(box.error("ttt-par bench a.json"), "only bench --compare");
}

TEST_CASE("bench says what it measured, and doubts short runs", "[release]") {
  const Sandbox box;
  const Ran weak = box.run(
      "taskset -c \"$(taskset -pc $$ | grep -o '[0-9]*$')\" ttt-par bench -t 1,3 "
      "--games-per-thread 1000 --runs 1 --progress always -o w.json");
  CHECK_HAS(weak.err, "ttt-par: 4000 games in ");
  CHECK_HAS(weak.err, "warning: some runs are too short");
  for (const char* part : {R"("scaling": "weak")", R"("bind": "close")", R"("games": 3000,)",
                           R"("noisy": true)", R"("serial_fraction": null)"})
    CHECK_HAS(box.read("w.json"), part);
  const std::string text = box.run("ttt-par bench -t 1 --games 1000 --bind none").out;
  CHECK_HAS(text, "Scaling:   strong, 1000 games for each run\nBinding:   none");
  CHECK_HAS(box.error("ttt-par bench --games 5 --games-per-thread 5"), "only one of");
  CHECK_HAS(box.error("ttt-par bench -t 2 --games-per-thread 1e18"), "with 2 threads");

  const std::string compared = box.out("ttt-par bench --compare $DATA/v2/bench.json w.json");
  CHECK_HAS(compared, "8.7 million  8.57 million  10.7 million");
  CHECK_HAS(compared, "noisy, of another version, 1.0.0");
  CHECK_HAS(compared, "has runs that are too short");
  CHECK_HAS(box.out("ttt-par bench --compare $DATA/v2/bench.json --format json"),
            R"("noisy": true, "slowest": 8.5702e+06, "fastest": 1.06838e+07})");
}

TEST_CASE("a saved result keeps its doubts, and shows its table again", "[release]") {
  const Sandbox box;
  const Ran ran = box.run(
      "HWLOC_SYNTHETIC='core:2 pu:1' ttt-par bench -t 8 --games 1e7 --runs 1 -o a.json --plot "
      "a.svg");
  const std::string again = box.out("ttt-par bench --compare a.json");
  for (const std::string& text : {ran.err, again, box.read("a.svg"),
                                  box.out("ttt-par bench --compare a.json --format csv")}) {
    CHECK_HAS(text, "description is made up");
    CHECK_HAS(text, "The score is from a single run");
  }
  CHECK_HAS(box.out("ttt-par bench --compare a.json a.json"),
            "Not comparable: a.json is in doubt.");
  CHECK_HAS(again, "CPU use  serial\n2 ");
  CHECK_HAS(box.out("ttt-par bench --compare $DATA/1.2/bench.json"),
            " 0.61         30%   0.0151      40%          too short");
  CHECK_HAS(box.out("ttt-par bench --compare $DATA/v1/bench.json"),
            "Score:     889 million games/s");
  CHECK_HAS(
      box.run("ttt-par bench -t 1 --games 1 --runs 1 --format csv").out,
      ",scaling,cpus,cpu_use,serial_fraction,thread_games_per_second,host,doubts,cpu_kinds\r\n");
}

TEST_CASE("with too many threads, bench scores a row for all the CPUs", "[release]") {
  const std::string text =
      Sandbox().run("HWLOC_SYNTHETIC='core:2 pu:1' ttt-par bench -t 1,16 --games 1e6 --runs 2").out;
  CHECK_HAS(text, " games/s, with 2 threads\n");
  CHECK_HAS(text, "\n16 ");
}

TEST_CASE("a CPU that hwloc has no name for gets lscpu's", "[release]") {
  const Sandbox box;
  box.write("bin/lscpu", "#!/bin/sh\nprintf 'Vendor ID:  ARM\\nModel name:   Neoverse-N1\\n'");
  CHECK_HAS(
      box.run("chmod +x bin/lscpu; PATH=$PWD/bin:$PATH HWLOC_SYNTHETIC=pu:1 HWLOC_THISSYSTEM=1 "
              "ttt-par bench --games 1 --runs 1 --bind none")
          .out,
      "CPU:       Neoverse-N1\n");
}

TEST_CASE("the manual's recipe accepts only a cluster that has just passed", "[programs]") {
  const Sandbox box;
  box.write("recipe", shell_block("benchmarking.md", "Accept a cluster"));
  box.write("good.json", R"({"checks_passed": true, "doubts": [], "runs": [{"by_rank": [
      {"games_per_second": 100}, {"games_per_second": 95}, {"games_per_second": 101}]}]})");
  const auto passes = [&](const std::string& srun) {
    return box.run("cp good.json cluster.json; srun() { " + srun + "; }; source recipe").status ==
           0;
  };
  const auto with = [](const std::string& edit) {
    return "jq '" + edit + "' good.json >cluster.json";
  };
  CHECK(passes(with(".")));
  CHECK_FALSE(passes(with(".checks_passed = false")));
  CHECK_FALSE(passes(with(R"(.doubts = ["noisy"])")));
  CHECK_FALSE(passes(with(".runs[0].by_rank[1].games_per_second = 80")));
  CHECK_FALSE(passes("false"));
  CHECK_FALSE(passes("true"));
}

TEST_CASE("bench binds each thread to a CPU of its own, and goes on where it cannot", "[release]") {
  const Sandbox box;
  const std::string threads = std::to_string(usable_cpus());
  box.out("ttt-par bench --duration 100 -t " + threads + R"sh( & run=$!
      lone() { cat /proc/$run/task/*/status | grep -E '^Cpus_allowed_list:\s*[0-9]+$' | sort -u | wc -l; }
      wait_for '(( $(lone) == )sh" +
          threads + R"sh( ))'; found=$?; kill $run; exit $found)sh");
  const Ran refused =
      box.run(with_faults("no-binding") + "bench -t 1 --games 1 --runs 1 --format json");
  CHECK(refused.status == 0);
  CHECK_HAS(refused.err, "warning: the threads are not bound: the system refuses");
  CHECK_HAS(refused.out, R"("cpus": [],)");
  CHECK_HAS(refused.out, R"("bind": "none")");
}

TEST_CASE("bench fails on a machine that miscounts", "[release]") {
  CHECK_HAS(
      failed_bench([](int threads, const Task& task) { return threads == 2 && task.seed == 42; }),
      "FAILED:    the tally with 2 threads is not the signature");
  CHECK_HAS(failed_bench([](int, const Task& task) { return task.seed == 42; }),
            "not the reference kernel's");
  CHECK_HAS(failed_bench([](int, const Task& task) { return task.range.end == 100'000'000; }),
            "with 1 thread is not the signature");
  CHECK_HAS(failed_bench([](int, const Task& task) { return task.seed != 42; }), "implausible");
}

}  // namespace ttt::test
