#include "commands/commands.hpp"
#include "run/thread_runner.hpp"
#include "support/catch.hpp"
#include "support/sandbox.hpp"

namespace ttt::test {
namespace {

// A faulty machine: it scores every game of the jobs that `is_hit` picks as a draw.
class FaultyRunner final : public Runner {
 public:
  using Fault = bool (*)(int threads, const Job& job);

  FaultyRunner(const Setup& setup, Fault is_hit) : runner_(setup), is_hit_(is_hit) {}

  [[nodiscard]] Setup setup() const override { return runner_.setup(); }
  void run(const Work& work, const Listener& listener) override {
    runner_.run(work, {[&](std::size_t task, const Tally& tally, bool finished) {
                  const bool is_hit = is_hit_(setup().threads, *work.task(task).job);
                  listener.played(task, is_hit ? make_tally({}, tally.games()) : tally, finished);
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

TEST_CASE("bench fails on a machine that miscounts", "[release]") {
  CHECK_HAS(
      failed_bench([](int threads, const Job& job) { return threads == 2 && job.seed == 42; }),
      "FAILED:    the tally with 2 threads is not the signature");
  CHECK_HAS(failed_bench([](int, const Job& job) { return job.seed == 42; }),
            "not the plain player's");
  CHECK_HAS(failed_bench([](int, const Job& job) { return job.seed != 42; }), "implausible");
}

}  // namespace ttt::test
