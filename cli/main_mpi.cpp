#include <unistd.h>

#include <string_view>
#include <utility>

#include "bench/placement.hpp"
#include "commands/commands.hpp"
#include "messages.hpp"
#include "program.hpp"
#include "run/mpi/mpi_runner.hpp"
#include "signals.hpp"

namespace ttt::cli {
namespace {

// Open MPI's default for one or two ranks.
void warn_if_bound_to_one_core(const mpi::Cluster& cluster, const Setup& setup) {
  const Machine machine = describe_machine();
  const long online = sysconf(_SC_NPROCESSORS_ONLN);
  if (machine.allowed.cores > 1 || machine.allowed.hardware_threads >= online) return;
  const bool leaves_cpus_idle =
      long{cluster.local_ranks()} * machine.allowed.hardware_threads < online;
  if (leaves_cpus_idle || setup.threads > machine.allowed.hardware_threads) {
    tell("warning: this rank is bound to one core; to use them all, give mpirun --bind-to none");
  }
}

int lead(mpi::Cluster& cluster, int argc, const char* const* argv) {
  bool is_first = true;
  const auto make_engine = [&](const Setup& setup) {
    if (std::exchange(is_first, false)) warn_if_bound_to_one_core(cluster, setup);
    return Engine(std::make_shared<mpi::MpiRunner>(cluster, setup));
  };
  const auto place = [](const Engine& engine, const Machine& /*machine*/, Bind how) {
    return dynamic_cast<mpi::MpiRunner&>(engine.runner()).place(how);
  };
  return run_program(argc, argv,
                     {.make_engine = make_engine,
                      .is_cluster = true,
                      .processes_on_same_cpus = cluster.sharing().count,
                      .place = place});
}

// A signal must not end this rank: mpirun would kill rank 0 before it has saved.
int follow(mpi::Cluster& cluster) {
  const DeferredStop deferred;
  cluster.serve([](double) { stop_if_signalled(); });
  return 0;
}

}  // namespace
}  // namespace ttt::cli

// What is thrown before the ranks have met ends in the handler that `prepare_process` sets.
// NOLINTNEXTLINE(bugprone-exception-escape)
int main(int argc, char** argv) {
  using namespace ttt;
  cli::prepare_process();
  // MPI may be unable to start without mpirun, and these need none.
  const std::string_view only = argc == 2 ? argv[1] : "";
  if (only == "--help" || only == "-h" || only == "--version") return cli::run_program(argc, argv);

  mpi::Cluster cluster(argc, argv, [](Threads& threads, Bind how, CpuSharing sharing) {
    static const cli::Machine machine = cli::describe_machine();
    return cli::place_threads(threads, machine, how, sharing);
  });
  cluster.finish(cluster.rank() == 0 ? cli::lead(cluster, argc, argv) : cli::follow(cluster));
}
