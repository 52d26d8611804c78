// However a run is stopped, what it has played is saved.

#include <fmt/format.h>

#include <csignal>

#include "support/catch.hpp"
#include "support/sandbox.hpp"

namespace ttt::test {
namespace {

// `stalled` is a full pipe that nobody reads. `played` counts the games of the endless last job.
// NOLINTNEXTLINE(bugprone-throwing-static-initialization)
const std::string set_up = R"sh(
    { seq -f '%g 5' 3000; echo 0 1e18; } >jobs
    mkfifo stalled; exec 9<>stalled; dd if=/dev/zero of=stalled bs=4096 oflag=nonblock 2>/dev/null
    played() { sed -n 's/.*"seed": "0", "games": \([0-9]*\).*/\1/p' c.json; }
)sh";

}  // namespace

TEST_CASE("a scheduler's warnings save as SIGTERM does", "[programs]") {
  for (const int signal : {SIGUSR1, SIGUSR2, SIGXCPU}) {
    const Sandbox box;
    const Ran ran = box.run(
        set_up +
        fmt::format(
            "ttt-par jobs --checkpoint c.json >out & wait_for 'test -s out'; kill -{} $!; wait $!",
            signal));
    CHECK(ran.status == 128 + signal);
    CHECK_HAS(box.read("c.json"), R"("seed": "1", "games": 5,)");
  }
}

TEST_CASE("a time limit saves, ends with status 3, and lets the next run go on", "[programs]") {
  const Sandbox box;
  const std::string run = "ttt-par --seed 1 --games 1e18 --checkpoint c.json --time-limit ";
  CHECK_HAS(box.error(run + "0:01", 3), "repeat the command");
  CHECK_HAS(box.out("ttt-par verify c.json"), "unfinished");
  CHECK_HAS(box.error(run + "1e-6", 3), "time limit");
  for (const std::string limit : {"1-00:00:00", "2:00:00", "90:00", "100", "UNLIMITED", "1e-6"}) {
    CHECK(box.out("ttt-par --checkpoint done.json --time-limit " + limit) == box.out("ttt-par"));
  }
  for (const std::string limit :
       {"0", "0:00", "1:60", "1-12", "1-12:30", "1-24:00:00", "1:2:3:4", "5m", ":5"}) {
    CHECK_HAS(box.error(run + limit), "--time-limit: ");
  }
  CHECK_HAS(box.error("ttt-par --time-limit 5"), "needs --checkpoint");
}

TEST_CASE("every resume advances, however slow the statistics of its finished jobs", "[release]") {
  const Sandbox box;
  // Each of the first jobs has its own exact chances to be worked out.
  box.out(R"(
      { echo seed,games,position,k,x_player; seq -f '1,5,XOXO/..../..../....,3,win:%g%%' 99; } >jobs
      ttt-par jobs --checkpoint c.json >/dev/null
      echo 0,1e18,,, >>jobs
      before=0
      for run in 1 2 3; do
        ttt-par jobs --stats --checkpoint c.json --time-limit 0.01 &>/dev/null || (($? == 3))
        played=$(jq '.jobs[-1].games' c.json)
        ((played > before))
        before=$played
      done)");
}

TEST_CASE("a stopped run says what is saved", "[programs]") {
  const Sandbox box;
  const auto last_words = [&](const std::string& options) {
    return box
        .run("printf '1 5\\n2 1e18\\n' >jobs; rm -f out; ttt-par jobs " + options +
             " >out & wait_for 'test -s out'; kill $!; wait $!")
        .err;
  };
  CHECK_HAS(last_words(""), "the run is stopped, and nothing is saved");
  CHECK_HAS(last_words("--checkpoint c.json"), " of 1e+18 games are saved in c.json; repeat");
}

TEST_CASE("a stalled reader blocks neither saving nor stopping", "[programs]") {
  for (const std::string streams : {">stalled", ">/dev/null 2>stalled", "&>stalled"}) {
    const Sandbox box;
    const std::string run = "timeout -s KILL 900 ttt-par jobs --progress always " + streams;
    CAPTURE(streams);
    CHECK(box.run(set_up + run +
                  " --checkpoint c.json --checkpoint-every 0.01 &"
                  "wait_for '(( $(played) > 0 ))' && kill $!; wait $!")
              .status == 143);
    CHECK(box.run(set_up + run + " --checkpoint c.json --time-limit 0.5").status == 3);
    CHECK(box.run(set_up + run + " & sleep 0.3; kill $!; wait $!").status == 143);
  }
}

TEST_CASE("a terminal that is stopped blocks neither saving nor stopping", "[programs]") {
  const Sandbox box;
  box.write("run",
            "read -r; ttt-par jobs --checkpoint c.json --checkpoint-every 0.01 --progress always &"
            "echo $! >pid; wait $!; echo $? >status");
  CHECK(box.run(set_up +
                R"({ printf '\023\n'; wait_for '(( $(played) > 0 )) && test -s pid'; kill $(<pid)
                     wait_for 'test -s status'; cp status seen; printf '\021'; } |
                       TERM=xterm script -qec 'bash run' /dev/null >/dev/null; cat seen)")
            .out == "143\n");
  CHECK_HAS(box.read("c.json"), R"("seed": "1", "games": 5,)");
}

TEST_CASE("a reader that stalls for a while still gets every report", "[programs]") {
  const Sandbox box;
  box.out(
      "seq -f '%g 5' 3000 >jobs; ttt-par jobs --checkpoint c.json | { wait_for 'test -e c.json'; "
      "cat; } >out");
  CHECK(box.out("ttt-par jobs | cmp - out").empty());
}

TEST_CASE("a finished job of the lab's generator is printed while the next one is played",
          "[programs]") {
  const Sandbox box;
  const Ran ran = box.run(
      "printf '1 1000\\n2 1e18\\n' | ttt-par --rng lab - >out & wait_for 'test -s out'; kill $!; "
      "wait $!; cat out");
  CHECK(ran.out == box.out("ttt-par --rng lab --seed 1 --games 1000"));
}

}  // namespace ttt::test
