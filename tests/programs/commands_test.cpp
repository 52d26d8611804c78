#include "support/catch.hpp"
#include "support/data.hpp"
#include "support/sandbox.hpp"

namespace ttt::test {

TEST_CASE("exact, in each format", "[programs]") {
  const Sandbox box;
  CHECK_HAS(box.out("ttt-par exact"), "X wins       737/1260  0.584920635\n");
  CHECK_HAS(box.out("ttt-par exact --explain"), "212256 won, 104544 lost and 46080 tied");
  CHECK_HAS(box.out("ttt-par exact --board 4x4 -k 4 --format json"), R"("draws": "206/495")");
  CHECK_HAS(box.out("ttt-par exact --position XXX/..O/..O --format csv"), "\r\n1/1,");
  CHECK_HAS(box.error("ttt-par exact --board 6x6 -k 4"), "simulate it instead");
}

TEST_CASE("replay shows any game at once", "[programs]") {
  const Sandbox box;
  const std::string last =
      box.out("ttt-par replay --seed 3056 --index 999999999999999999 --format json");
  CHECK_HAS(last, R"("cells": [4, 0, 8, 1, 6, 3, 5, 2])");
  CHECK_HAS(last, R"("winner": "O")");
  CHECK_HAS(box.out("ttt-par replay --seed 1 --index 1 --format json"), R"("winner": null)");
  CHECK_HAS(box.out("ttt-par replay --seed 1 --index 2"),
            "O X O\n. X .\nO X X\n\nX wins after 7 moves.\n");
  CHECK_HAS(box.error("ttt-par replay --seed 1 --index 1e18"), "too large");
}

TEST_CASE("openings are exact where that is quick, and otherwise the main job's games",
          "[programs]") {
  const Sandbox box;
  CHECK_HAS(box.out("ttt-par openings"), "15/28   97/140    15/28");
  CHECK(box.out("ttt-par openings --board 11x2 -k 4 --seed 5 --games 900 --format csv | sed -n 3p "
                "| cut -d, -f4") ==
        box.out("ttt-par --position .X........./........... -k 4 --seed 5 --games 900 --format csv "
                "| tail -1 | cut -d, -f3"));
  const std::string next = "ttt-par openings --board 4x3 -k 3 --position 'a1 a2 b1 b2' ";
  CHECK_HAS(box.out(next + "| grep '^1 '"), " c1   wins at once");
  CHECK_HAS(box.out(next + "--format csv | grep '^10,'"), ",c1\r");
  CHECK_HAS(box.out(next + "--format json | grep '\"cell\": 10,'"), R"("move": "c1"})");
  CHECK_HAS(box.error("ttt-par openings --position XXX/..O/..O"), "over");
}

TEST_CASE("--stats and --margin", "[programs]") {
  const Sandbox box;
  const std::string stats = box.out("ttt-par --seed 3056 --games 100 --stats");
  CHECK_HAS(stats, "X wins     59.0%  49.2% to 68.1%  58.5%   0.10\n");
  CHECK_HAS(box.out("ttt-par --seed 1 --games 0 --stats --format json"), R"("x_wins_z": null)");
  CHECK_HAS(box.out("printf '1 5\\n1 9\\n' | ttt-par - --stats"), "are not replicates");
  const std::string tie = box.out("ttt-par --seed 1 --games 2e5 --board 10x10 -k 10 --stats");
  CHECK_HAS(tie, ", 1.323%\n");
  CHECK_HAS(tie, "O wins    1.323% ");
  CHECK_HAS(box.out("ttt-par --seed 1 --margin 1%"), "number of simulations: 9600\n");
}

TEST_CASE("check gives one verdict for each file", "[programs]") {
  const Sandbox box;
  CHECK(box.out("ttt-par --rng lab | tee good | ttt-par check -") ==
        "standard input: ok: 7 jobs\n");
  const Ran ran = box.run("sed s/Draws/Ties/ good >bad; ttt-par check bad good");
  CHECK(ran.status == 1);
  CHECK(ran.out.starts_with("bad:4: FAIL: "));
  CHECK(ran.out.ends_with("\ngood: ok: 7 jobs\n"));
  CHECK(box.run("ttt-par check absent good").status == 2);
}

TEST_CASE("the mark sheet has a row for every report, and holds no formula", "[programs]") {
  const Sandbox box;
  box.write("marking.txt", read_file(source_path("marking.txt")));
  box.out("ttt-par --rng lab marking.txt >good; ttt-par --rng lab >=sample");
  const Ran ran = box.run("ttt-par check --jobs marking.txt good =sample absent -o marks.csv");
  CHECK(ran.status == 2);
  CHECK(box.out("cut -d, -f-8 marks.csv") ==
        "report,verdict,layout,jobs,arithmetic,chances,seeding,likely_cause\n"
        "good,ok,ok,ok,ok,ok,ok,\n'=sample,fail,ok,fail,ok,ok,,"
        "a line of the job file is skipped or misread\nabsent,unreadable,,,,,,\n");
  CHECK_HAS(box.out("ttt-par check good --format json"),
            "{\n  \"reports\": [\n    {\"report\": \"good\"");
  CHECK_HAS(box.error("ttt-par check good --jobs marking.txt -o marking.txt"), "would be lost");
  CHECK_HAS(box.error("ttt-par check good --jobs $DATA/v2/jobs.csv"), "only the lab's game");
}

TEST_CASE("a study needs no counts with --margin, and no seeds for exact", "[programs]") {
  const Sandbox box;
  box.write("study.csv", "seed,board,k\n1,3x3,3\n2,3x3,3\n1,9x9,5\n");
  CHECK(box.out("ttt-par study.csv --margin 1% --format csv | cut -d, -f2 | xargs") ==
        "games 9600 9600 9600\n");
  CHECK_HAS(box.error("ttt-par study.csv"), "no column named games");
  CHECK_HAS(box.out("ttt-par openings --board 5x5 -k 4 --margin 5%"), "381 games for each cell");
  CHECK_HAS(box.error("ttt-par openings --games 5 --margin 5%"), "not both");

  const Ran ran = box.run("cut -d, -f2- study.csv | ttt-par exact - --format csv | cut -d, -f1,11");
  CHECK(ran.out == "x_wins,board\n737/1260,3x3\n,9x9\n");
  CHECK_HAS(ran.err, "9x9, 5 in a row, position: empty: exact chances reach 27");
  CHECK(box.run("sed 2,3d study.csv | ttt-par exact -").status == 2);

  box.write("perfect.csv", "board,k,x_player\n3x3,3,perfect\n5x5,4,perfect\n");
  const Ran partly = box.run("ttt-par exact perfect.csv --format csv | cut -d, -f1,11");
  CHECK(partly.out == "x_wins,board\n75257/77760,3x3\n,5x5\n");
  CHECK_HAS(partly.err, "a perfect player can search up to 16");
  CHECK_HAS(box.error("ttt-par perfect.csv --seed 1 --games 1"), "perfect.csv:3: a perfect player");
}

TEST_CASE("pictures of every kind, under any name", "[programs]") {
  const Sandbox box;
  const auto picture = [&](const std::string& command) {
    return box.out(command + " --plot p.svg >/dev/null; cat p.svg");
  };
  CHECK_HAS(picture("ttt-par"), "Games played");
  CHECK_HAS(picture("ttt-par --seed 1 --games 1e4"), "running estimate");
  CHECK_HAS(picture("ttt-par --seed 1 --games 0"), "no games");
  CHECK_HAS(picture("ttt-par --seed 1 --games 5 --position XXX/..O/..O"), "Game lengths");
  CHECK_HAS(picture("ttt-par $DATA/v1/jobs.csv"), "lead over O");
  CHECK_HAS(picture("ttt-par $DATA/v2/jobs.csv"), "7x6, 4 in a row, gravity");
  CHECK_HAS(picture("printf 'seed,games,x_player\\n1,0,win\\n1,0,block' | ttt-par -"), "X: block");
  CHECK_HAS(picture("printf 'board,k\\n3x3,3\\n4x3,3' | ttt-par exact -"), "The values are exact.");
  CHECK_HAS(picture("seq -f '%g 50' 51 | ttt-par -"), "Estimate (% of games)");
  CHECK_HAS(picture("GNUTERM=qt ttt-par exact"), "Exact game lengths");
  CHECK_HAS(picture("ttt-par openings"), "69.3");
  CHECK_HAS(picture("ttt-par merge $DATA/v1/result.json"), "95% interval");
  CHECK(box.out("ttt-par exact --plot p.pdf >/dev/null; head -c 4 p.pdf") == "%PDF");

  const std::string name = "|touch ran;'`touch ran`\".png";
  box.write("name", name);
  box.out("ttt-par exact --plot \"$(cat name)\"; test ! -e ran");
  CHECK(box.read(name).starts_with("\x89PNG"));
  CHECK_HAS(
      box.error(
          "program=$(type -p ttt-par); PATH=/absent $program --seed 1 --games 1e18 --plot a.png",
          1),
      "install gnuplot");
}

}  // namespace ttt::test
