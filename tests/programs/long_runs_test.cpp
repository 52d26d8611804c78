#include "support/catch.hpp"
#include "support/data.hpp"
#include "support/sandbox.hpp"

namespace ttt::test {

TEST_CASE("a run that is killed again and again prints the plain run's bytes", "[programs]") {
  const Sandbox box;
  // The job is endless until its count is cut to just above what has been played.
  const std::string statuses = box.out(R"(
      played() { sed -n '7s/.*"games": \([0-9]*\).*/\1/p' c.json; }
      printf '1 1000\n2 1e17\n' >jobs
      before=0 threads=1
      for signal in KILL INT TERM KILL; do
        ttt-par jobs -t $threads --checkpoint c.json --checkpoint-every 0.001 &>/dev/null &
        wait_for '(( $(played) > before ))'
        kill -$signal $!
        wait $! 2>/dev/null || echo $?
        before=$(played) threads=$((threads + 2))
      done
      printf '1 2000\n2 %s\n3 10\n' $((before + 12345)) >jobs)");
  CHECK(statuses == "137\n130\n143\n137\n");
  const std::string plain = box.out("ttt-par jobs --format json");
  CHECK(box.out("ttt-par jobs --checkpoint c.json --simd reference --format json") == plain);
  CHECK(box.read("c.json") == plain);
  CHECK(box.out("ttt-par jobs --checkpoint c.json --format json") == plain);
  CHECK(box.out("ls c.*") == "c.json\n");
}

TEST_CASE("a signal saves, and keeps the finished reports only", "[programs]") {
  const Sandbox box;
  for (const std::string checkpoint : {"", "--checkpoint c.json"}) {
    const Ran ran = box.run("printf '1 5\\n2 1e18\\n' >jobs; rm -f out; ttt-par jobs " +
                            checkpoint + " >out & wait_for 'test -s out'; kill $!; wait $!");
    CHECK(ran.status == 143);
    CHECK(box.read("out") == box.out("ttt-par --seed 1 --games 5"));
  }
  CHECK_HAS(box.read("c.json"), R"("seed": "1", "games": 5,)");
}

TEST_CASE("a failed save warns, and loses neither the report nor the last checkpoint",
          "[programs]") {
  const Sandbox box;
  box.out("head -2 ttt1.txt | ttt-par - --checkpoint c.json");
  const std::string saved = box.read("c.json");
  const Ran ran =
      box.run("(ulimit -f 1; ttt-par --checkpoint c.json --checkpoint-every 1e-9) | cat");
  CHECK(ran.status == 1);
  CHECK_HAS(ran.err, "warning: the checkpoint is not saved");
  CHECK(ran.out == box.out("ttt-par"));
  CHECK(box.read("c.json") == saved);
}

TEST_CASE("a checkpoint that is damaged, foreign or in use is refused and left alone",
          "[programs]") {
  const Sandbox box;
  const std::string saved = box.out("ttt-par --checkpoint c.json >/dev/null; cat c.json");
  CHECK_HAS(box.error("ttt-par --checkpoint c.json --board 4x4 -k 3"), "is for other jobs");
  CHECK_HAS(box.error("head -c 500 c.json >cut.json; ttt-par --checkpoint cut.json"), "is damaged");
  CHECK_HAS(box.error("ttt-par --checkpoint c.json --rng lab"), "sequential");
  CHECK(box.read("c.json") == saved);
  CHECK(box.read("cut.json") == saved.substr(0, 500));
  CHECK_HAS(
      box.error(
          R"(run() { exec timeout 900 ttt-par --seed 1 --games 1e18 --checkpoint busy.json --checkpoint-every 0.01; }
                         run 2>log & wait_for 'test -e busy.json'
                         (run); status=$?; kill $!; wait; exit $status)"),
      "in use");
}

TEST_CASE("shards in any order merge into the whole run's bytes, in any format", "[programs]") {
  const Sandbox box;
  box.out(
      "cp $DATA/v1/jobs.csv .; for i in 1 2 3 4 5; do"
      "  ttt-par jobs.csv --shard $i/5 -t $i --checkpoint c$i >$i; cmp c$i $i; done");
  for (const std::string options : {"", "--format json", "--format csv --stats", "--stats"}) {
    CHECK(box.out("ttt-par merge 4 1 5 3 2 " + options) == box.out("ttt-par jobs.csv " + options));
  }
  CHECK_HAS(box.error("ttt-par merge 4 1 5"), "2/5, 3/5");
  CHECK_HAS(box.error("ttt-par --shard 1/2 -o part.csv"), "JSON only");
  CHECK_HAS(box.error("ttt-par --shard 1/2 --stats"), "merge");
  CHECK_HAS(box.error("ttt-par --shard 1/2 --rng lab"), "sequential");
}

TEST_CASE("verify passes only if every count matches", "[programs]") {
  const Sandbox box;
  box.out(
      "ttt-par -o r.json; ttt-par --stats -o r.csv; ttt-par --rng lab -o lab.csv; ttt-par --shard "
      "2/3 >part");
  for (const std::string file : {"r.json", "r.csv", "lab.csv", "part"}) {
    CHECK_HAS(box.out("ttt-par verify " + file), "ok: every count matches (7 jobs");
  }
  const auto fault = [&](const std::string& edit) {
    const Ran ran = box.run(edit + " | ttt-par verify -");
    CHECK(ran.status == 1);
    return ran.out;
  };
  CHECK_HAS(fault("sed s/,59,26,/,60,25,/ r.csv"), "x_wins is 60, but its games give 59");
  CHECK_HAS(fault("sed '2s/0 0 0 0 0/0 0 0 0 1/' r.csv"), "other lengths");
  CHECK_HAS(fault(R"(sed 's/"draws": 15/"draws": 16/' r.json)"), "draws is 16");
  CHECK_HAS(fault("sed 7d r.json"), "checksum");
  box.out("ttt-par openings --board 5x5 -k 4 --games 100 -o openings.csv");
  CHECK_HAS(box.out("ttt-par verify openings.csv"), "ok: every count matches (25 jobs");
  CHECK_HAS(fault("sed '2s/^0,/1,/' openings.csv"), "FAIL: job 1");
  CHECK_HAS(box.error("ttt-par verify ttt1.txt"), "no columns x_wins");
}

TEST_CASE("files of format version 1 open whole", "[programs]") {
  const Sandbox box;
  const std::string report = box.out("cp $DATA/v1/* .; ttt-par jobs.csv");
  CHECK(report == box.read("report.txt"));
  CHECK(box.out("ttt-par merge result.json") == report);
  CHECK(box.out("ttt-par merge shard-2.json shard-1.json") == report);
  CHECK_HAS(box.out("ttt-par verify result.json"), "ok");
  CHECK_HAS(box.out("ttt-par verify checkpoint.json"), "unfinished");
  CHECK(box.out("ttt-par jobs.csv --checkpoint checkpoint.json") == report);
}

TEST_CASE("progress in a log is plain lines, and changes no output", "[programs]") {
  const Sandbox box;
  const Ran ran = box.run("ttt-par --progress always");
  CHECK(ran.out == box.out("ttt-par --progress never"));
  CHECK_HAS(ran.err, " of 166600 games\n");  // It is too soon for an estimate.
  CHECK_HAS(ran.err, "ttt-par: 166600 games in ");
  CHECK(ran.err.ends_with(" games/s\n"));
  CHECK_HAS(box.run("ttt-par --seed 1 --games 1e18 --progress always 2>log & wait_for 'grep -q "
                    "left log'; kill $!; wait $!; cat log")
                .out,
            " days left\n");
  CHECK(ran.err.find_first_of("\r\x1b") == std::string::npos);
}

TEST_CASE("progress on a terminal is a bar, wiped before a report", "[programs]") {
  const std::string screen = Sandbox().out(
      "TERM=xterm script -qec 'ttt-par --seed 1 --games 3e7 -t 2 --progress always' /dev/null");
  CHECK_HAS(screen, "\r\x1b[K[");
  CHECK_HAS(screen, "\r\x1b[KSeed: 1,");
  CHECK_HAS(screen, "30000000 games in ");
}

}  // namespace ttt::test
