// The public headers alone, as a host program uses them.

#include <tbb/global_control.h>
#include <tbb/task_group.h>

#include <atomic>
#include <thread>

#include "support/catch.hpp"
#include "support/sandbox.hpp"
#include "ttt/engine.hpp"

namespace ttt::test {
namespace {

using Counts = std::array<std::uint64_t, 3>;

std::size_t thread_limit() {
  return tbb::global_control::active_value(tbb::global_control::max_allowed_parallelism);
}

}  // namespace

TEST_CASE("the version's numbers are those of its text", "[library]") {
  CHECK(std::to_string(TTT_PAR_VERSION_MAJOR) + '.' + std::to_string(TTT_PAR_VERSION_MINOR) + '.' +
            std::to_string(TTT_PAR_VERSION_PATCH) ==
        TTT_PAR_VERSION);
}

TEST_CASE("an empty callback stands for none", "[library]") {
  const Control control = Control().on_progress({}).cancel_if({}).on_note({}).on_failed_save({});
  CHECK(Engine().play({1, 1000}, control) == Engine().play({1, 1000}));
}

TEST_CASE("the public library plays the same games, and throws the public error", "[library]") {
  const Result result = Engine().play({1, 100'000, {{"board", "4x3"}, {"in_a_row", "3"}}});
  CHECK(Counts{result.x_wins, result.o_wins, result.draws} == Counts{59154, 37851, 2995});
  CHECK(result.lengths.size() == 13);
  CHECK(Engine({.threads = 3}).play({1, 100'000, {{"position", ".../.X./..."}}}).x_wins == 69266);
  CHECK_HAS(refusal([] { return Game{{"board", "4x4"}}; }), "in a row");
  CHECK_HAS(refusal([] { return Engine({.threads = -1}); }), "threads");
}

TEST_CASE("a checkpoint stays where it was named if the working folder changes", "[library]") {
  const Sandbox box;
  box.write("other/run.json", "another run's");
  const std::filesystem::path before = std::filesystem::current_path();
  std::filesystem::current_path(box.folder());
  const auto move = [&](const Progress&) { std::filesystem::current_path(box.folder() / "other"); };
  const Result result =
      Engine().play({1, 1000}, Control().checkpoint("run.json").on_progress(move));
  std::filesystem::current_path(before);
  CHECK(read_results(box.folder() / "run.json") == std::vector{result});
  CHECK(box.out("ls . other; cat other/run.json") ==
        ".:\nother\nrun.json\nttt1.txt\n\nother:\nrun.json\nanother run's");
}

TEST_CASE("callers at once get their own games, and leave no more threads than CPUs", "[library]") {
  const auto threads_now = [] {
    return std::distance(std::filesystem::directory_iterator("/proc/self/task"), {});
  };
  const auto threads_before = threads_now();
  const std::size_t limit = thread_limit();
  const Engine engine;
  const Engine wide({.threads = 64});
  const Engine alone({.threads = 1});
  std::atomic<int> wrong = 0;
  const auto call = [&] {
    for (std::uint64_t seed = 0; seed < 200; ++seed) {
      const std::uint64_t games = seed % 10 == 0 ? 1'000'000 : 100;
      const Engine& other = seed % 20 == 0 ? wide : engine;
      if (other.play({seed, games}) != alone.play({seed, games})) ++wrong;
    }
  };
  std::array<std::thread, 4> callers;
  for (std::thread& caller : callers) caller = std::thread(call);
  for (std::thread& caller : callers) caller.join();
  CHECK(wrong == 0);
  CHECK(thread_limit() == limit);
  // A thread that has been joined may still be listed for a moment.
  CHECK(std::cmp_less(threads_now() - threads_before, limit + callers.size()));
}

TEST_CASE("a caller does not wait for another's endless job, even on one thread", "[library]") {
  const Engine engine({.threads = 1});
  std::atomic<int> ticks = 0;
  std::atomic<bool> is_done = false;
  std::thread endless([&] {
    const Control control = Control().on_progress([&](const Progress&) { ++ticks; }).cancel_if([&] {
      return is_done.load();
    });
    try {
      (void)engine.play({1, 1'000'000'000'000'000}, control);
    } catch (const Cancelled&) {
      ticks = -1;
    }
  });
  while (ticks < 3) std::this_thread::yield();
  CHECK(engine.play({42, 100'000'000}).x_wins == 58'500'391);
  is_done = true;
  endless.join();
  CHECK(ticks == -1);
}

TEST_CASE("the host's limit on threads holds, and its cancelled tasks lose no game", "[library]") {
  {
    const tbb::global_control limit(tbb::global_control::max_allowed_parallelism, 1);
    CHECK(Engine({.threads = 8}).threads() == 1);
  }
  tbb::task_group group;
  Result result;
  group.run_and_wait([&] {
    group.cancel();
    result = Engine().play({1, 1'000'003});
  });
  CHECK(result.x_wins == 585161);
}

TEST_CASE("any ranges of a job add up to it, whatever the generator", "[library]") {
  const Engine engine;
  for (const Game& game : {Game(), Game{{"rng", "lab"}}}) {
    const Job job{7, 50'000, game};
    CHECK(engine.play(job, {0, 20'001}).draws + engine.play(job, {20'001, 50'000}).draws ==
          engine.play(job).draws);
  }
  CHECK_HAS(refusal([&] { return engine.play({7, 10}, {5, 11}); }), "not a range");
  CHECK_HAS(refusal([&] { return engine.play({7, 10}, {5, 4}); }), "not a range");
  CHECK_HAS(refusal([&] { return engine.play({7, UINT64_MAX}); }), "too many");
  CHECK_HAS(refusal([] { Control().shard({0, 0}); }), "no part 0");
  CHECK_HAS(refusal([] { return Game{{"bored", "3x3"}}; }), "no attribute 'bored'");
  CHECK(engine.play_all({}).empty());
}

TEST_CASE("a cancelled range is saved, and resumes", "[library]") {
  const Sandbox box;
  const Engine engine({.threads = 1});
  const Job job{3, 100'000'000};
  const Range range{1234, 40'000'000};
  Progress last;
  int calls = 0;
  Control control;
  control.checkpoint(box.folder() / "c.json").on_progress([&](const Progress& now) { last = now; });

  CHECK_THROWS_AS(engine.play(job, range, Control(control).cancel_if([&] { return ++calls == 3; })),
                  Cancelled);
  const Result saved = read_results(box.folder() / "c.json").at(0);
  CHECK(saved.range.size() > 0);
  CHECK(saved == engine.play(job, saved.range));
  CHECK_THROWS_AS(engine.play(job, range, Control(control).cancel_if([] { return true; })),
                  Cancelled);
  CHECK_HAS(refusal([&] { return engine.play(job, control); }), "starts at game 1234");

  CHECK(engine.play(job, range, control) == engine.play(job, range));
  CHECK(last.resumed == static_cast<double>(saved.range.size()));
  CHECK(last.resumed + last.played == last.total);
}

TEST_CASE("exact chances are fractions, and openings are exact or played", "[library]") {
  const Engine engine;
  const Chances chances = engine.exact(Game());
  CHECK(chances.mean_length() == Fraction{"3203", "420", 3203.0 / 420});
  CHECK(chances.lengths().at(5).text() == "2/21");

  const Opening opening = engine.openings({{"board", "6x6"}, {"in_a_row", "4"}}, 5, 300).at(1);
  CHECK(opening.game.attributes().at("position").starts_with(".X..../"));
  CHECK(opening.played == engine.play({5, 300, opening.game}));
}

}  // namespace ttt::test
