// From a job file to a figure.

#include "base/text.hpp"
#include "plots/design.hpp"
#include "support/catch.hpp"
#include "support/data.hpp"
#include "support/sandbox.hpp"

namespace ttt::test {
namespace {

// Each factor's name, and the ticks of its levels.
std::vector<std::string> axes_of(const std::vector<Game>& variants) {
  return mapped(cli::design_of(variants).factors, [](const cli::Factor& factor) {
    return factor.name + '=' + join(mapped(factor.levels, &cli::Level::tick), "|");
  });
}

}  // namespace

TEST_CASE("a study's factors are what differs, each in its order", "[cli]") {
  using Axes = std::vector<std::string>;
  const Game big = game_of({{10, 10}, 4});
  const Game small = game_of({{4, 4}, 4});
  const Game other = game_of(Board({{4, 4}, 4}, {TurnOrder("XOOX")}));
  CHECK(axes_of({big, other, small}) == Axes{"Board=4x4|10x10", "turns=XO|XOOX"});
  const Game four = game_of({{7, 6}, 4, true});
  CHECK(cli::design_of({four, four, after_move(four, 38)}).label_of(2) == "position of variant 3");
  CHECK(cli::design_of({big, other, small}).common == "4 in a row");
  CHECK(axes_of({game_of(Board(), "block"), game_of(Board(), "block:7.5%"), Game()}) ==
        Axes{"Moves at which X plays as block (%)=0|7.5|100"});
  CHECK(axes_of({game_of(Board(), "block"), game_of(Board(), "win:50%")}) ==
        Axes{"x_player=block|win:50%"});
  CHECK(axes_of({game_of({{5, 5}, 5}), Game(), small}) ==
        Axes{"=3x3, 3 in a row|4x4, 4 in a row|5x5, 5 in a row"});
}

TEST_CASE("a CSV result is printed and drawn again, as far as it has the figures", "[programs]") {
  const Sandbox box;
  box.write("jobs.csv", "board,turns\n4x4,XO\n5x5,XO\n4x4,XOOX\n5x5,XOOX\n");
  const std::string play = "ttt-par jobs.csv -k 4 --seed 1 --games 1000 ";
  box.out(play + "-o short.csv --plot played.svg;" + play + "--stats -o full.csv");
  CHECK(box.out("ttt-par merge short.csv --plot again.svg") == box.out(play));
  CHECK(box.read("again.svg") == box.read("played.svg"));
  for (const char* text : {"lead over O: 4 in a row", "turns XOOX", "Board", "1,000 games"})
    CHECK_HAS(box.read("again.svg"), text);
  CHECK(box.out("ttt-par merge - --format json <full.csv") == box.out(play + "--format json"));
  CHECK_HAS(box.error("ttt-par merge short.csv --stats"), "written without --stats");
  CHECK_HAS(box.error("ttt-par merge short.csv -o r.json"), "has no lengths");
  CHECK_HAS(box.error("sed 2s/1000/1001/ short.csv | ttt-par merge -"),
            "job 1: its counts do not add up");
  CHECK_HAS(box.error("ttt-par merge short.csv full.csv"), "short.csv: is CSV");
  box.out("ttt-par --seed 1 --games 99 -o one.csv; ttt-par merge one.csv --plot one.svg");
  CHECK_HAS(box.read("one.svg"), "lead over O");
}

TEST_CASE("exact gives X's lead, with its sign", "[programs]") {
  const Sandbox box;
  CHECK_HAS(box.out("ttt-par exact --format csv"), ",187/630,0.296825396825397\r\n");
  CHECK_HAS(box.out("ttt-par exact --misere --format csv"), ",-187/630,-0.296825396825397\r\n");
  CHECK_HAS(box.out("printf 'misere\\nyes' | ttt-par exact - --format json"),
            R"("lead": "-187/630", "lead_decimal": -0.296825396825397})");
}

TEST_CASE("many lengths are summarised in text, and suggestions fit the command", "[programs]") {
  const Sandbox box;
  const std::string text = box.out("ttt-par --seed 1 --games 1000 --board 30x30 -k 6 --stats");
  CHECK_HAS(text, "50% by");
  CHECK(std::ranges::count(text, '\n') < 20);
  CHECK_HAS(box.error("ttt-par --run 3"), "did you mean --rng");
  CHECK_HAS(box.error("ttt-par merge --run 3"), "see ttt-par merge --help");
  CHECK_HAS(box.error("ttt-par bench --run 3"), "did you mean --runs");
}

TEST_CASE("one saved benchmark shows its slow CPU, and each doubt once", "[programs]") {
  const Sandbox box;
  box.out(
      R"(sed -e 's/"cpus": [^]]*]/"cpus": [0, 1, 2]/' -e 's/\("thread_games_per_second": \)[^]]*]/\1[9, 9, 6]/')"
      R"( -e 's/"cpu_kinds": .*]/"cpu_kinds": ["a", "a", "a"]/' -e 's/"doubts": [^]]*]/"doubts": ["It rained."]/')"
      " $DATA/v3/bench.json >b.json");
  const std::string text = box.out("ttt-par bench --compare b.json");
  CHECK_HAS(text, "CPU 2 at 66%");
  CHECK_HAS(text, "It rained");
  CHECK(text.find("It rained") == text.rfind("It rained"));
}

}  // namespace ttt::test
