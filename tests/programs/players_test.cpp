// Players and gravity work wherever a board does.

#include "support/catch.hpp"
#include "support/data.hpp"
#include "support/sandbox.hpp"

namespace ttt::test {

TEST_CASE("files of format version 2 open whole, and are written alike", "[programs]") {
  const Sandbox box;
  const std::string report = box.out("cp $DATA/v2/* .; ttt-par jobs.csv");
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
