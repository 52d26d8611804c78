// What one order costs over MPI, apart from its games. Run it on two ranks.

#include <fmt/format.h>

#include <ctime>

#include "base/stopwatch.hpp"
#include "run/mpi/cluster.hpp"

int main(int argc, char** argv) {
  using namespace ttt;
  constexpr int orders = 2000;
  mpi::Cluster cluster(argc, argv);
  if (cluster.rank() > 0) {
    cluster.serve([](double) {});
    cluster.finish(0);
  }

  const Setup setup{.threads = 1};
  const mpi::Order small{setup, std::nullopt, {{{42, 100}, {0, 100}}}};
  const std::clock_t cpu_start = std::clock();
  const Stopwatch watch;
  Tally sum;
  for (int order = 0; order < orders; ++order) {
    cluster.ask(cluster.ranks() - 1, small);
    std::optional<mpi::Answer> answer;
    while (!answer) answer = cluster.next_answer();
    sum += answer->tallies.front();
  }
  const double cpu_seconds = static_cast<double>(std::clock() - cpu_start) / CLOCKS_PER_SEC;
  fmt::print(
      "{} games in {} orders, each with a round trip of {:.0f} us and {:.0f} us of rank 0's CPU\n",
      sum.games(), orders, 1e6 * watch.seconds() / orders, 1e6 * cpu_seconds / orders);
  cluster.finish(0);
}
