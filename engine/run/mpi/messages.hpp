#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "base/system/cpus.hpp"
#include "game/tally.hpp"
#include "ttt/engine.hpp"

// What ranks tell one another.
namespace ttt::mpi {

/// Rank 0 gives orders, and each gets one answer.
struct Order {
  Setup setup;
  std::optional<Bind> bind{};  ///< Only a benchmark has one.
  std::vector<std::pair<Job, Range>> tasks{};
};

struct Answer {
  int rank = 0;
  Setup setup{};  ///< As the rank has settled it.
  std::vector<Tally> tallies{};
  std::string note{};
  std::string failure{};   ///< If there is one, the rest is void.
  double cpu_seconds = 0;  ///< Of its process so far.
  // In a benchmark:
  Placement placement{};  ///< For an order without tasks.
  RankEffort effort{};
};

/// No order dismisses the rank, and is not answered.
void send_order(int rank, const std::optional<Order>& order);
/// It sleeps while it waits, where `MPI_Recv` would spin.
std::optional<Order> receive_order();

void send_answer(const Answer& answer);
std::optional<Answer> try_receive_answer();

}  // namespace ttt::mpi
