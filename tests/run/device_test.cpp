// OpenCL's first device plays as the CPU does. With no device at all, these tests fail.

#include "run/chunker.hpp"
#include "run/opencl/program.hpp"
#include "support/catch.hpp"
#include "support/data.hpp"
#include "support/sandbox.hpp"
#include "ttt/engine.hpp"

namespace ttt::test {
namespace {

const Engine& device() {
  static const Engine engine({.device = "opencl:0"});
  return engine;
}

// Any note would mean that the CPU has played.
Result play_on_device(const Job& job, Range range) {
  return device().play(
      job, range, Control().on_note([](const std::string& note) { throw std::logic_error(note); }));
}

void check_device(const Board& start, std::uint64_t seed, Range range) {
  const Job job{seed, range.end, game_of(start)};
  CAPTURE(describe(job), range.first);
  CHECK(tally_of(play_on_device(job, range)) == play_on("reference", job.game, seed, range));
}

}  // namespace

TEST_CASE("the device gives the known answers", "[device]") {
  const opencl::Device first({});  // Directly, so that it plays the large boards too.
  std::map<Rules, opencl::Program> programs;
  for (const TableRow& row : read_table("known-answers.tsv")) {
    const Game game = game_of(row.board());
    CAPTURE(describe(game), row.number("first_game"));
    const Range range{row.number("first_game"), row.number("first_game") + row.number("games")};
    const TaskList list =
        list_of(std::array{JobRange{{row.number("seed"), range.end, game}, range}});
    programs.try_emplace(game->rules, first, game->rules)
        .first->second.play(list, game->start.is_empty());
    CHECK(tallies_in(list).at(0).counts(game->start) ==
          Counts{row.number("x_wins"), row.number("o_wins"), row.number("draws")});
  }
}

TEST_CASE("the device plays the known games, some with rejected words", "[device]") {
  for (const TableRow& row : read_table("known-games.tsv")) {
    check_device(row.board(), row.number("seed"), {row.number("game"), row.number("game") + 1});
  }
}

TEST_CASE("each kind of device kernel equals the reference, also at the far end of the stream",
          "[device]") {
  pcg32 random(9);
  for (const Board& empty :
       {Board(), Board({{3, 3}, 2}), Board({{1, 1}, 1}), Board({{4, 4}, 4}), Board({{7, 8}, 4}),
        Board({{20, 3}, 9}), Board({{1, 12}, 3}), Board({{8, 8}, 1}), Board({{16, 16}, 6}),
        Board({{4, 64}, 4}), Board({{17, 15}, 16})}) {
    for (const int marks : {0, 1, 2, between(1, empty.size().cells(), random)}) {
      const Board start = random_position(empty, marks, random);
      const std::uint64_t first = std::uint64_t{random()} << random(16);
      const std::uint64_t last = game_of(start)->most_games;
      const std::uint32_t most_games = 400'000 / empty.size().cells();
      check_device(start, random(), {first, first + 1 + random(most_games)});
      check_device(start, UINT64_MAX - random(), {last - 1 - random(most_games), last});
    }
  }
}

TEST_CASE("the device gives the known answers and games of players and gravity", "[device]") {
  const opencl::Device first({});
  int played = 0;
  for (const char* table : {"choice-answers.tsv", "choice-games.tsv"}) {
    for (const TableRow& row : read_table(table)) {
      const Game game = row.game();
      if (!opencl::Program::plays(first, game->rules) || game->start.is_over()) continue;
      const bool is_single = row.fields.contains("game");
      const std::uint64_t from = row.number(is_single ? "game" : "first_game");
      const Range range{from, from + (is_single ? 1 : row.number("games"))};
      CAPTURE(describe(game), from);
      CHECK(tally_of(play_on_device({row.number("seed"), range.end, game}, range)) ==
            play_on("", game, row.number("seed"), range));
      ++played;
    }
  }
  CHECK(played >= 14);
}

TEST_CASE("with players and gravity, the device equals the reference up to its largest boards",
          "[device]") {
  pcg32 random(12);
  for (const Shape& shape : {Shape({8, 7}, 4, true), Shape({8, 7}, 8, true), Shape({7, 8}, 8),
                             Shape({7, 8}, 4), Shape({2, 1}, 1), Shape({1, 7}, 2, true)}) {
    const Board empty(shape);
    for (int round = 0; round < 8; ++round) {
      const Board start = random_position(empty, round == 0 ? 0 : between(0, 20, random), random);
      const std::string x_player =
          round < 2 && shape.has_gravity() ? "" : random_player(false, random);
      const Game game = game_of(start, x_player, round < 2 ? "" : "block:99.5%");
      const Range range{game->most_games - 1 - random(300), game->most_games};
      CAPTURE(describe(game));
      CHECK(tally_of(play_on_device({7, range.end, game}, range)) ==
            play_on("reference", game, 7, range));
    }
  }
}

TEST_CASE("the device gives the known answers of random players with other shapes and turns",
          "[device]") {
  const opencl::Device first({});
  int played = 0;
  for (const TableRow& row : read_table("shape-answers.tsv")) {
    const Game game = row.game();
    if (!game->is_plain()) continue;
    CAPTURE(describe(game));
    const Range range{row.number("first_game"), row.number("first_game") + row.number("games")};
    const TaskList list =
        list_of(std::array{JobRange{{row.number("seed"), range.end, game}, range}});
    REQUIRE(opencl::Program::plays(first, game->rules));
    opencl::Program(first, game->rules).play(list, game->start.is_empty());
    CHECK(tallies_in(list).at(0).counts(game->start) ==
          Counts{row.number("x_wins"), row.number("o_wins"), row.number("draws")});
    ++played;
  }
  CHECK(played >= 20);
}

TEST_CASE("the device equals the reference on any shape, with any turns", "[device]") {
  pcg32 random(13);
  for (int played = 0; played < 8;) {
    const Board empty = random_empty_board(played % 2 == 0 ? 30 : 150, random);
    if (empty.shape().has_gravity() || empty.empty_count() > 256) continue;
    for (const int marks : {0, 1, 4})
      check_device(random_position(empty, marks, random), random(), {77, 400});
    ++played;
  }
}

TEST_CASE("one launch plays many positions", "[device]") {
  pcg32 random(11);
  std::vector<JobRange> tasks;
  while (tasks.size() < 200) {
    const Board start = random_position(Board({{7, 8}, 4}), between(1, 40, random), random);
    if (!start.is_over()) tasks.push_back({{random(), 400, game_of(start)}, {random(399), 400}});
  }
  const TaskList list = list_of(tasks);
  opencl::Program(opencl::Device({}), list.rules()).play(list, false);
  const std::vector<Tally> tallies = tallies_in(list);
  for (std::size_t i = 0; const auto& [job, range] : tasks)
    CHECK(tallies.at(i++) == play_on("", job.game, job.seed, range));
}

TEST_CASE("a launch from a late position is planned for the copying of its board", "[device]") {
  const auto games_in_a_launch = [](int empty_cells) {
    std::vector<Mark> marks(225, Mark::none);
    for (int cell = 0; cell < 225 - empty_cells; ++cell)
      marks[cell] = (cell + 1) / 2 % 2 == 0 ? Mark::x : Mark::o;
    const Job job{1, 1'000'000'000, game_of(Rules{{{15, 15}, 15}}.set_up(marks))};
    const JobList whole_job{1, [&](std::size_t) { return JobList::Entry(job, {0, job.games}); }};
    const Work work = work_of(whole_job, 1e9);
    KernelCache kernel_cache(find_target());
    return Chunker(work, kernel_cache, opencl::Program::cost).next({0.25, 1, 0.02}).games;
  };
  CHECK(games_in_a_launch(3) < 20 * games_in_a_launch(224));
}

TEST_CASE("jobs of every kind share a run on the device, with one note for those of the CPU",
          "[device]") {
  pcg32 random(10);
  const std::array games{Game(), game_of({{4, 4}, 4}), Game{{"rng", "lab"}}, game_of({{40, 40}, 3}),
                         game_of(board_at("XXX/OO./..."))};
  Jobs jobs{{1, 3'000'000}};
  for (int i = 0; i < 5000; ++i) jobs.push_back({random(), 1 + random(100)});
  for (int i = 0; i < 100; ++i)
    jobs.push_back({random(), random(1U << random(12)), games[random(5)]});
  int notes = 0;
  Progress last;
  const Control control =
      Control().on_note([&](const std::string&) { ++notes; }).on_progress([&](const Progress& now) {
        last = now;
      });
  CHECK((device().play_all(jobs, control) == Engine().play_all(jobs)));
  CHECK(notes == 1);
  CHECK(last.played == last.total);
}

TEST_CASE("every command that plays in bulk prints the same bytes on the device", "[device]") {
  const Sandbox box;
  box.out("ttt-par -o r.json");
  for (const std::string command :
       {"--stats", "--shard 2/3", "verify r.json", "openings --board 7x7 -k 4 --games 2999"}) {
    CHECK(box.out("ttt-par --device opencl:0 " + command) ==
          box.out("ttt-par --device cpu " + command));
  }
  const std::string bench =
      box.out("ttt-par bench --device opencl:0 --games 1e5 --runs 1 --format json 2>log");
  CHECK_HAS(bench, R"("checks_passed": true)");
  CHECK_HAS(bench, device().device());
  CHECK_HAS(bench, R"("thread_games_per_second": null)");
}

TEST_CASE("a run on the device stops on a scheduler's warning, and goes on on the CPU",
          "[device]") {
  const Sandbox box;
  CHECK(box.run(R"sh(
      played() { sed -n 's/.*"games": \([0-9]*\).*/\1/p' c.json; }
      ttt-par --seed 1 --games 1e18 --device opencl:0 --checkpoint c.json --checkpoint-every 0.01 --time-limit 900 &
      wait_for '(( $(played) > 0 ))'; kill -USR1 $!; wait $!; echo $?
      echo 1 $(($(played) + 12345)) >jobs)sh")
            .out == "138\n");
  CHECK(box.out("ttt-par jobs --checkpoint c.json") == box.out("ttt-par jobs"));
}

TEST_CASE("a device that is not there is an error that lists the others", "[device]") {
  const Sandbox box;
  const Ran absent = box.run("ttt-par --device opencl:99");
  CHECK(absent.status == 1);
  CHECK(absent.out.empty());
  CHECK_HAS(absent.err, "opencl:0  " + device().device());
  CHECK_HAS(box.run("mkdir none; OCL_ICD_VENDORS=none ttt-par --device gpu").err,
            "no devices at all");
  CHECK_HAS(box.error("ttt-par --device cuda"), "--device: 'cuda' is unknown");
  CHECK_HAS(box.error("ttt-par --device opencl:x"), "not a number");
  CHECK_HAS(box.error("ttt-par exact --device gpu"), "does not apply");
}

TEST_CASE("OpenCL is loaded only on request", "[release]") {
  const Sandbox box;
  for (const std::string command : {"", "bench --games 1 --runs 1"}) {
    CHECK(box.run("LD_DEBUG=files ttt-par " + command).err.find("libOpenCL") == std::string::npos);
  }
}

TEST_CASE("a shape is built once, whatever its jobs and positions", "[release]") {
  const Sandbox box;
  box.write("jobs", "seed,games,position\n1,5,\n2,5,X../.../...\n3,5,\n4,5,XO./.../...\n");
  CHECK(box.run(with_faults("tell-builds") + "jobs --device opencl:0").err == "build\n");
  box.write("jobs", "seed,games,x_player\n1,5,win\n2,5,block:50%\n");
  CHECK(box.run(with_faults("tell-builds") + "jobs --device opencl:0").err == "build\n");
  CHECK_HAS(box.error(with_faults("miscounts-later") + "jobs --device opencl:0 -o out", 1),
            "are not the CPU's");
}

TEST_CASE("a picture's games are played on the run's device too", "[release]") {
  const Sandbox box;
  const std::string run =
      with_faults("device-lost") + "--seed 1 --games 9999 --device opencl:0 -o r.txt";
  box.out(run);
  CHECK_HAS(box.error(run + " --plot p.svg", 1), "has failed");
}

TEST_CASE("each kernel keeps to its own largest work-group", "[release]") {
  const Sandbox box;
  box.write("jobs", "seed,games,board,k,position\n1,9999,,,\n2,999,4x4,4,\n3,999,,,X../.../...\n");
  CHECK(box.out(with_faults("small-groups") + "jobs --device opencl:0") == box.out("ttt-par jobs"));
}

TEST_CASE("what goes wrong in a driver is told as it is", "[release]") {
  const Sandbox box;
  const std::string log = box.run(with_faults("bad-source") + "--device opencl:0").err;
  CHECK_HAS(log, "cannot build the kernels for 3x3:\nttt-par:   error: ");
  CHECK(log.find("\\n") == std::string::npos);
  CHECK_HAS(box.error(with_faults("throws") + "--device opencl:0", 1),
            "an unexpected error has ended the run (a surprise)");
  CHECK_HAS(box.run("POCL_CACHE_DIR=/proc/none ttt-par --device opencl:99").err, "POCL_CACHE_DIR");
}

TEST_CASE("no driver is trusted", "[release]") {
  const Sandbox box;
  const std::string job = "--seed 1 --games 1e18 --device opencl:0 ";
  CHECK_HAS(box.error(with_faults("miscounts") + job, 1), "are not the CPU's");
  CHECK_HAS(
      box.error(with_faults("endless-build") + job + "--checkpoint d.json --time-limit 0.5", 3),
      "time limit");

  CHECK_HAS(box.error(with_faults("device-lost") + job + "--checkpoint c.json", 1), "has failed");
  CHECK_HAS(box.out("ttt-par verify c.json"), "ok");
  CHECK(read_results(box.folder() / "c.json").at(0).range.size() > 1 << 14);
}

}  // namespace ttt::test
