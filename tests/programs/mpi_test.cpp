#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"
#include "bench/placement.hpp"
#include "support/catch.hpp"
#include "support/sandbox.hpp"

namespace ttt::test {
namespace {

// Open MPI never frees all of its memory, so a leak check would only report that.
// pocl gives a thread a signal stack of its own, which ASan would try to free.
// One test preloads a library, which then comes before ASan's.
std::string on_ranks(int ranks) {
  return fmt::format(
      "ASAN_OPTIONS=detect_leaks=0:use_sigaltstack=0:verify_asan_link_order=0 "
      "mpirun -np {} --oversubscribe --bind-to none --mca btl self,vader "
      "--mca oob_tcp_if_include lo $( ((EUID)) || echo --allow-run-as-root) ttt-par-mpi ",
      ranks);
}

// The ranks may be more than this machine has CPUs for. Nothing else is to be said.
std::string out_of(const Sandbox& box, const std::string& script) {
  return box.out(script + " 2>log; sed '/warning: the ranks on the machine/d' log >&2");
}

}  // namespace

TEST_CASE("1, 3 and 4 ranks print the plain run's bytes", "[mpi]") {
  const Sandbox box;
  box.out("cp $DATA/v1/jobs.csv .; echo 9,3e7,,,, >>jobs.csv; seq -f %g,10,,,, 3000 >>jobs.csv");
  const std::string plain = box.out("ttt-par jobs.csv --format json");
  for (const int ranks : {1, 3, 4}) {
    out_of(box, on_ranks(ranks) + "jobs.csv -t 2 -o result.json");
    CHECK(box.read("result.json") == plain);
  }
  CHECK(out_of(box, on_ranks(3) + "--shard 2/3") == box.out("ttt-par --shard 2/3"));
  for (const std::string folder : {"$DATA/v2/", "$DATA/v3/"})
    CHECK(out_of(box, on_ranks(3) + folder + "jobs.csv") ==
          box.out("cat " + folder + "report.txt"));
}

TEST_CASE("bad input gives one message of ours, and ends every rank", "[mpi]") {
  const Sandbox box;
  for (const auto& [arguments, cause] :
       {std::pair{"absent.txt", "cannot be read"}, {"--rng lab", "sequential"}}) {
    const Ran ran = box.run(on_ranks(3) + arguments);
    CHECK(ran.status == 2);
    CHECK_HAS(ran.err, cause);
    CHECK(ran.err.find("ttt-par: ") == ran.err.rfind("ttt-par: "));
  }
}

TEST_CASE("after a signal or a killed rank, the job resumes from its checkpoint", "[mpi]") {
  const Sandbox box;
  box.out(R"(printf '1 1000\n2 1e17\n' >jobs)");
  // No timer saves here, so the checkpoint is rank 0's last act.
  const std::string start =
      "rm -f out; " + on_ranks(3) +
      "jobs -t 1 --checkpoint c.json >out 2>&1 & wait_for 'grep -q Draws out';";
  box.out(start + "kill $(cat /proc/$!/task/*/children); wait $! || true; mv c.json first.json");
  CHECK_HAS(box.read("first.json"), R"("seed": "1", "games": 1000,)");

  box.out("cp first.json c.json;" + start + R"(
      for rank in $(cat /proc/$!/task/*/children); do
        if grep -qz '^OMPI_COMM_WORLD_RANK=2$' /proc/$rank/environ; then kill -KILL $rank; fi
      done
      wait $! || wait_for 'flock -n c.json.lock true'
      printf '1 1000\n2 %s\n' $(( $(sed -n '7s/.*"games": \([0-9]*\).*/\1/p' c.json) + 12345 )) >jobs)");
  CHECK(out_of(box, on_ranks(4) + "jobs --checkpoint c.json") == box.out("ttt-par jobs"));
}

TEST_CASE("a time limit or a warning signal saves on every rank's behalf", "[mpi]") {
  const Sandbox box;
  const std::string run =
      "printf '1 1000\\n2 1e17\\n' >jobs; " + on_ranks(2) + "jobs -t 1 --checkpoint c.json ";
  CHECK(box.run(run + "--time-limit 900 >out & wait_for 'grep -q Draws out'; kill -USR1 $(cat "
                      "/proc/$!/task/*/children); wait $!")
            .status == 138);
  CHECK_HAS(box.read("c.json"), R"("seed": "1", "games": 1000,)");
  CHECK(box.run("rm c.json;" + run + "--time-limit 2").status == 3);
  CHECK_HAS(box.read("c.json"), R"("job_games": 100000000000000000,)");
}

TEST_CASE("ranks that start more threads than their machine has CPUs get one warning", "[mpi]") {
  const Sandbox box;
  const Ran ran = box.run(on_ranks(2));
  CHECK_HAS(ran.err, "warning: the ranks on the machine of rank 0 start");
  CHECK(std::ranges::count(ran.err, '\n') == 1);
  CHECK(box.out(on_ranks(1)) == ran.out);
}

TEST_CASE("ranks play on their devices, and tell once of the jobs that those cannot play",
          "[mpi]") {
  const Sandbox box;
  box.write("jobs", "seed,games,board,k\n1,1e8,,\n2,9000,40x40,4\n3,1e5,4x4,4\n");
  const Ran ran = box.run(on_ranks(2) + "jobs --device opencl:0");
  CHECK(ran.out == box.out("ttt-par jobs"));
  CHECK_HAS(ran.err, "some jobs are played on the CPU");
  CHECK(std::ranges::count(ran.err, '\n') == 1);
}

TEST_CASE("a driver that hangs on any rank does not keep the run from stopping", "[mpi]") {
  const Sandbox box;
  for (const int ranks : {1, 2}) {
    std::string command = on_ranks(ranks);
    command.insert(command.find("ttt-par-mpi"),
                   "-x FAULTS=endless-build -x LD_PRELOAD=" TTT_FAULTS " ");
    CHECK(box.run(command +
                  "--seed 1 --games 1e18 --device opencl:0 --checkpoint c.json --time-limit 2")
              .status == 3);
  }
}

TEST_CASE("bench sums the threads of all ranks, and gives them different CPUs", "[mpi]") {
  const std::string json =
      Sandbox().run(on_ranks(2) + "bench -t 1 --games 1e6 --runs 1 --format json").out;
  const std::vector<int> cpus = cpus_for(2, cli::describe_machine(), Bind::close);
  CHECK_HAS(json, fmt::format(R"("cpus": [{}],)", fmt::join(cpus, ", ")));
  CHECK_HAS(json, R"({"threads": 2, "games_per_second": )");
  CHECK_HAS(json, R"("signature": [58500391, 28802952, 12696657])");
}

TEST_CASE("bench tells each rank's speed, and when ranks have too few CPUs between them", "[mpi]") {
  const Sandbox box;
  const cli::Machine machine = cli::describe_machine();
  box.out(on_ranks(2) + "bench --games 2e9 --runs 1 -o r.json 2>log");
  CHECK_HAS(box.read("r.json"), R"("exceeds_cpus": true)");
  CHECK_HAS(box.read("r.json"),
            fmt::format(R"("by_rank": [{{"host": "{}", "cpu_model": "{}", "threads": {}, )",
                        machine.host, machine.cpu_model, machine.usable_cpus));
  CHECK(box.read("r.json").find(R"("games_per_second": 0})") == std::string::npos);
  CHECK(box.out("ttt-par bench --compare r.json | sed -n '/^rank/,$p' | cut -c1 | sort") ==
        "0\n1\nr\n");
}

TEST_CASE("an MPI without threads is refused", "[mpi]") {
  std::string command = on_ranks(1);
  command.insert(command.find("ttt-par-mpi"), "-x FAULTS=no-threads -x LD_PRELOAD=" TTT_FAULTS " ");
  const Ran ran = Sandbox().run(command);
  CHECK(ran.status == 1);
  CHECK_HAS(ran.err, "does not allow threads");
}

TEST_CASE("ttt-par does not link MPI, and ttt-par-mpi helps without mpirun", "[mpi]") {
  const Sandbox box;
  CHECK(box.out("ldd $(type -p ttt-par)").find("libmpi") == std::string::npos);
  CHECK(box.out("ttt-par-mpi --help") == box.out("ttt-par --help"));
}

}  // namespace ttt::test
