// Players, gravity, turns and shapes work wherever a board does.

#include <fmt/format.h>

#include "support/catch.hpp"
#include "support/data.hpp"
#include "support/sandbox.hpp"

namespace ttt::test {

TEST_CASE("files of format versions 2 and 3 open whole, and are written alike", "[programs]") {
  const Sandbox box;
  const std::string folder = GENERATE("v2", "v3");
  const std::string report = box.out("cp $DATA/" + folder + "/* .; ttt-par jobs.csv");
  CHECK(report == box.read("report.txt"));
  CHECK(box.out("ttt-par jobs.csv --simd reference -t 3 --format json") == box.read("result.json"));
  CHECK(box.out("ttt-par jobs.csv --shard 2/2") == box.read("shard-2.json"));
  CHECK(box.out("ttt-par merge result.json") == report);
  CHECK(box.out("ttt-par merge shard-?.json") == report);
  CHECK(box.out("ttt-par jobs.csv --checkpoint checkpoint.json") == report);
  CHECK(box.read("checkpoint.json") == box.read("result.json"));
  box.out("ttt-par verify result.json; ttt-par jobs.csv --stats -o r.csv; ttt-par verify r.csv");
  CHECK(box.out("ttt-par r.csv") == report);
  CHECK_HAS(box.out("ttt-par bench --compare bench.json $DATA/v1/bench.json --format csv"),
            "4,,block,random,true");
  CHECK_HAS(box.error("sed 's/\"block\"/\"win\"/' result.json | ttt-par merge -"), "checksum");
}

TEST_CASE("a plain game is stored as version 1, however it is stated", "[programs]") {
  const Sandbox box;
  box.write("jobs.csv", "seed,games,X player,player_o,Gravity\n1,100,win:0%,random,FALSE\n");
  for (const std::string format : {"text", "csv", "json"}) {
    CHECK(box.out("ttt-par jobs.csv --format " + format) ==
          box.out("ttt-par --seed 1 --games 100 --format " + format));
  }
  CHECK_HAS(box.out("ttt-par jobs.csv --format json"), "\"version\": 1");
  CHECK_HAS(box.error("ttt-par jobs.csv --gravity"), "contradicts --gravity");
}

TEST_CASE("a default that is spelt out changes no byte, and a new setting needs version 3",
          "[programs]") {
  const Sandbox box;
  const std::string job = "ttt-par --seed 1 --games 100 --format json ";
  CHECK(box.out(job + "--turns xoxo --misere=no --wrap=no") == box.out(job));
  CHECK(box.out(job + "--turns X:OX --rng lab") == box.out(job + "--rng lab"));
  for (const std::string setting :
       {"--turns OX", "--misere", "--wrap", "--lines 0/1", "--board 3x3x1 -k 3"}) {
    CHECK_HAS(box.out(job + setting), "\"version\": 3");
    CHECK_HAS(box.error(job + setting + " --rng lab"), "the lab generator plays only");
  }
}

TEST_CASE("columns that count turns or lines are told to be renamed", "[programs]") {
  const Sandbox box;
  CHECK_HAS(box.error("printf 'seed,games,turns\\n1,9,7' | ttt-par -"), "rename it");
  CHECK_HAS(box.error("printf 'seed,games,lines\\n1,9,2' | ttt-par -"), "rename it");
  CHECK_HAS(box.error("printf 'seed,games,order\\n1,9,XOOX' | ttt-par - 2>&1 | tail -1 >&2"),
            "name it turns");
  CHECK_HAS(box.run("printf 'seed,games,sets\\n1,9,0 1/2 3' | ttt-par -").err, "name it lines");
  CHECK_HAS(box.run("printf 'seed,games,m,n,depth,k\\n1,9,4,4,4,4' | ttt-par -").err,
            "further side");
  CHECK_HAS(box.out(R"(printf 'lines\n"0 1\n2 3"' | ttt-par - --seed 1 --games 9 2>/dev/null)"),
            "lines 0 1/2 3");
  const std::string report = box.out("ttt-par --seed 1 --games 9 --lines 2");
  CHECK(box.out("printf 'seed,games,lines\\n1,9,2/' | ttt-par -") == report);
  CHECK(box.out("ttt-par --seed 1 --games 9 --lines 2 --format csv | ttt-par -") == report);
}

TEST_CASE("the longest list of lines comes back from a CSV result", "[programs]") {
  const Sandbox box;
  std::string lines = "1000 1001";
  for (int set = 1; set < 5000; ++set)
    lines += fmt::format("/{} {}", 1000 + set / 2, 3998 + set % 2);
  box.write("lines", lines);
  const std::string job = "ttt-par --seed 1 --games 50 --board 64x64 --lines \"$(cat lines)";
  CHECK(box.out(job + "\" --format csv | ttt-par -") == box.out(job + '"'));
  const std::string full = job + "\" --position a1 --turns $(printf XO%.0s {1..2047})O --stats";
  CHECK_HAS(
      box.out(full +
              " -o r.csv; sed -i \"2s/,pcg,/,pcg$(printf %20000s),/\" r.csv; ttt-par verify r.csv"),
      "ok");
  CHECK_HAS(box.error(job + "/1 2\""), "more than 50000 bytes");
}

TEST_CASE("every command shows a board's layers apart", "[programs]") {
  const Sandbox box;
  const std::string cube = " --board 2x2x2 -k 2 --turns XOOX";
  CHECK_HAS(box.out("ttt-par replay --seed 1 --index 0 --position X./..//../.O" + cube),
            "X .\n. .\n\n. .\n. O\n");
  CHECK_HAS(box.out("ttt-par openings --plot p.svg" + cube), "\nLayer 2");
  CHECK_HAS(box.read("p.svg"), "Layer 2");
  box.out("ttt-par openings --board 2x2x17 -k 3 --games 5 --plot p.svg");
}

TEST_CASE("every command names and heeds the players and gravity", "[programs]") {
  const Sandbox box;
  for (const std::string command :
       {"--seed 1 --games 1e4 --stats --plot p.svg", "exact --plot p.svg", "openings --plot p.svg",
        "replay --seed 1 --index 0", "bench --games 1e4 --runs 1 -t 1 2>log"}) {
    CHECK_HAS(box.out("ttt-par " + command + " --gravity --o-player block:50%"),
              "3x3, 3 in a row, position: empty, gravity, X: random, O: block:50%\n");
    CHECK_HAS(box.read("p.svg"), "gravity, X: random, O: block:50%");
  }
  box.out(
      "ttt-par openings --board 7x6 -k 4 --gravity --games 1000 -o o.csv; ttt-par verify o.csv");
  CHECK(box.out("cut -d, -f1 o.csv | xargs") == "cell 35 36 37 38 39 40 41\n");
  CHECK_HAS(box.error("ttt-par exact --board 7x6 -k 4 --gravity"), "this board has 42; simulate");
  CHECK_HAS(box.error("ttt-par exact --explain --gravity"), "--explain");
}

}  // namespace ttt::test
