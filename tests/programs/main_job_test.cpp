#include <fmt/format.h>

#include "play/simd/targets.hpp"
#include "support/catch.hpp"
#include "support/data.hpp"
#include "support/sandbox.hpp"

namespace ttt::test {

TEST_CASE("the sample file gives the known reports, however it is played", "[programs]") {
  const Sandbox box;
  const std::string report = read_file(data_path("ttt1.pcg.txt"));
  for (const char* command :
       {"ttt-par", "ttt-par --threads 16 ttt1.txt", "ttt-par -t 010 - <ttt1.txt",
        "taskset -c \"$(taskset -pc $$ | grep -o '[0-9]*$')\" ttt-par -t 5",
        "LC_ALL=de_DE.UTF-8 env ttt-par", "ttt-par -o /dev/stdout", "ttt-par -- ttt1.txt"}) {
    CHECK(box.out(command) == report);
  }
  for (const Target target : available_targets()) {
    CHECK(box.out(fmt::format("ttt-par --simd {}", target.name)) == report);
  }
  CHECK(box.out("ttt-par --rng lab") == read_file(data_path("ttt1.lab.txt")));
  CHECK(report.starts_with(box.out("ttt-par --seed 3056 --games 1e2")));
}

TEST_CASE("counts pass 2^32", "[release]") {
  const std::string row =
      Sandbox().out("ttt-par --seed 1 --games 8e9 --format csv | tail -1 | cut -d, -f3");
  // Within six standard errors.
  CHECK(std::abs(std::stod(row) - 8e9 * 737 / 1260) < 6 * 44'100);
  CHECK(std::stoull(row) > UINT32_MAX);
}

TEST_CASE("--threads 16 runs 16 threads", "[programs]") {
  CHECK(Sandbox()
            .run(R"(ttt-par -t 16 --seed 1 --games 1e18 & run=$!
                         wait_for '(( $(ls /proc/$run/task | wc -l) >= 16 ))' && echo seen
                         kill $run)")
            .out == "seen\n");
}

TEST_CASE("job files as people save them", "[programs]") {
  const Sandbox box;
  const std::string clean = box.out("ttt-par $DATA/job-files/clean.txt");
  for (const auto& file : std::filesystem::directory_iterator(data_path("job-files/accept"))) {
    CAPTURE(file.path());
    box.write("jobs", read_file(file));
    CHECK(box.out("ttt-par jobs 2>/dev/null") == clean);
  }
  for (const TableRow& row : read_table("job-files/refuse.tsv")) {
    box.write("jobs", read_file(data_path("job-files/refuse") / row.text("file")));
    const Ran ran = box.run("ttt-par jobs");
    CAPTURE(row.text("file"), ran.err);
    CHECK(ran.status == 2);
    CHECK(ran.out.empty());
    CHECK(box.out("(ttt-par jobs 2>&1 || true) | grep -v 'ignoring column'")
              .starts_with("ttt-par: jobs:" + row.text("line") + ": "));
  }
}

TEST_CASE("what could be a job, and is not played, gets a note with its line", "[programs]") {
  const Sandbox box;
  for (const TableRow& row : read_table("job-files/note.tsv")) {
    box.write("jobs", read_file(data_path("job-files/note") / row.text("file")));
    const Ran ran = box.run("ttt-par jobs");
    CAPTURE(row.text("file"));
    CHECK(ran.out == box.out("ttt-par $DATA/job-files/clean.txt"));
    CHECK_HAS(ran.err, "ttt-par: jobs:" + row.text("line") + ": ");
  }
}

TEST_CASE("behind --, a command's name is a file", "[programs]") {
  const Sandbox box;
  CHECK(box.out("cp ttt1.txt exact; cp exact help; ttt-par -- exact") == box.out("ttt-par"));
  CHECK(box.out("ttt-par -- help") == box.out("ttt-par"));
  CHECK_HAS(box.error("ttt-par -- bench"), "bench: cannot be read");
  CHECK(box.out("ttt-par -- merge $DATA/v1/result.json") == read_file(data_path("v1/report.txt")));
}

TEST_CASE("an option takes its value after an =", "[programs]") {
  const Sandbox box;
  CHECK(box.out("ttt-par -o=x.txt -t=2 --gravity=false --stats=no; cat x.txt") ==
        box.out("ttt-par"));
  CHECK(box.out("ttt-par --gravity=yes") == box.out("ttt-par --gravity"));
  CHECK_HAS(box.error("ttt-par --gravity=maybe"), "must be yes or no");
  CHECK_HAS(box.error("ttt-par -o= ttt1.txt"), "needs a value");
}

TEST_CASE("only JSON is taken for JSON", "[programs]") {
  const Sandbox box;
  box.write("jobs.rtf", R"({\rtf1 1 5})");
  CHECK_HAS(box.error("ttt-par jobs.rtf"), "an .rtf file");
  CHECK_HAS(box.error("ttt-par verify jobs.rtf"), "an .rtf file");
  CHECK_HAS(box.error("ttt-par $DATA/v1/result.json"), "is JSON, not a job file");
  box.write("titled", "{draft} jobs\n1 5\n");
  CHECK(box.out("ttt-par titled 2>/dev/null") == box.out("ttt-par --seed 1 --games 5"));
}

TEST_CASE("a CSV result plays the same games again", "[programs]") {
  const Sandbox box;
  box.out("ttt-par $DATA/v1/jobs.csv --stats -o a.csv");
  CHECK(box.out("ttt-par a.csv --stats --format csv") == box.read("a.csv"));
  CHECK(
      box.read("a.csv").starts_with("seed,games,x_wins,o_wins,draws,board,in_a_row,position,rng"));
}

TEST_CASE("--seed and --games fill in the columns that a file lacks", "[programs]") {
  const Sandbox box;
  const std::string job = box.out("ttt-par --seed 3 --games 50 --board 4x4 -k 3");
  CHECK(box.out("printf 'board,k\\n4x4,3\\n' | ttt-par - --seed 3 --games 50") == job);
  CHECK(box.out("printf 'games,board,k\\n50,4x4,3\\n' | ttt-par - --seed 3") == job);
  CHECK(box.out("printf 'seed,board,k\\n3,4x4,3\\n' | ttt-par - --games 50") == job);
}

TEST_CASE("bad usage gets one line that says what to do", "[programs]") {
  const Sandbox box;
  const std::vector<std::pair<std::string, std::string>> cases{
      {"--seed -1 --games 5", "--seed: the seed '-1' is negative"},
      {"--seed 1 --games 1e30", "too large"},
      {"--seed 1 --games 1e20", "to 1000000000000000000\n"},
      {"--seed 1 --games 1e20 --board 4x4 -k 4", "to 500000000000000000\n"},
      {"replay --seed 1 --index 1e20", "to 999999999999999999\n"},
      {"--seed 1e+05 --games 1", "options(scipen = 99)"},
      {"--threads 0", "from 1 to 4096"},
      {"--threads 1,2", "only bench"},
      {"--threads", "needs a value"},
      {"-o --stats", "needs a value"},
      {"--output= jobs.txt", "needs a value"},
      {"-o ''", "needs a value"},
      {"-t 1 -t 2", "twice"},
      {"--treads 2", "did you mean --threads?"},
      {"--simd mmx", "choose from"},
      {"--seed 1", "needs --games"},
      {"--games 1", "no seed"},
      {"- --seed 1 <<<'2 5'", "'2' contradicts --seed"},
      {"--seed 1 --margin 0.01", "% sign"},
      {"--board 4x4", "--in-a-row"},
      {"--board 65x1 -k 3", "from 1 to 64"},
      {"--rng lab --board 4x4 -k 3", "only the empty 3x3"},
      {"--checkpoint-every 5", "needs --checkpoint"},
      {"--explain", "does not apply"},
      {"exact --seed 1", "does not apply to exact"},
      {"exakt", "did you mean ttt-par exact?"},
      {"a.txt b.txt", "one word too many"},
      {"absent.txt", "absent.txt: cannot be read"},
      {".", "is a folder"},
      {"/dev/zero", "binary"},
      {"--plot a.gif", ".svg, .png or .pdf"}};
  for (const auto& [arguments, cause] : cases) CHECK_HAS(box.error("ttt-par " + arguments), cause);
  CHECK_HAS(box.error("rm ttt1.txt; ttt-par"), "name another file");
}

TEST_CASE("endless input is refused", "[release]") {
  const Sandbox box;
  CHECK_HAS(box.error("ulimit -v 1000000; ttt-par - < <(yes 1 1)"), "more than 10^7 jobs");
  CHECK_HAS(box.error("ulimit -v 1000000; ttt-par - < <(yes 1 | tr -d '\\n')"), "64 KiB");
}

TEST_CASE("threads or memory that cannot be had give a message", "[release]") {
  const Sandbox box;
  CHECK_HAS(box.error("ulimit -v 100000; ttt-par -t 1000 --seed 1 --games 1e18", 1), "threads");
  CHECK_HAS(box.error("ulimit -v 100000; ttt-par exact -t 1 --board 5x5 -k 4", 1), "out of memory");
}

TEST_CASE("a failed write is a failure, and a closed pipe ends the work quietly", "[programs]") {
  const Sandbox box;
  for (const char* command :
       {"ttt-par --seed 1 --games 1 >/dev/full", "ttt-par -o /dev/full", "ttt-par exact >/dev/full",
        "ttt-par --help >/dev/full", "ttt-par >&-"}) {
    CHECK_HAS(box.error(command, 1), "cannot be written");
  }
  const Ran ran = box.run("printf '1 5\\n2 1e18\\n' | ttt-par - | head -1");
  CHECK(ran.status == 141);
  CHECK(ran.out == "Seed: 1, number of simulations: 5\n");
  CHECK(ran.err.empty());
}

TEST_CASE("--output is written whole or not at all, and never over the job file", "[programs]") {
  const Sandbox box;
  const std::string report = box.out("ttt-par");
  CHECK(box.out("mkfifo pipe; ttt-par -o pipe & cat pipe; wait; rm pipe") == report);
  CHECK(box.out("ln -s kept link; ttt-par -o link; test -L link; cat kept") == report);
  CHECK(box.out(R"(printf '1 5\n2 1e18\n' >long
                   for signal in TERM KILL; do
                     ttt-par long -o kept --progress always 2>log & wait_for 'test -s log'
                     kill -$signal $!; wait $! 2>/dev/null || rm log
                   done
                   cat kept)") == report);
  CHECK_HAS(box.error("ttt-par long -o absent/out", 1), "absent/out: cannot be written");
  for (const char* command :
       {"ttt-par -o ./ttt1.txt", "ttt-par - -o ttt1.txt <ttt1.txt", "ttt-par --checkpoint ttt1.txt",
        "ttt-par --checkpoint new -o ./new", "ttt-par --plot a.svg -o a.svg --format text"}) {
    CHECK_HAS(box.error(command), "name another file");
  }
  CHECK(box.read("ttt1.txt") == read_file(source_path("ttt1.txt")));
}

}  // namespace ttt::test
