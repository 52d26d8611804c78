#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/system/cpus.hpp"
#include "run/remote.hpp"

// What ranks say to each other, in CBOR. Rank 0 gives orders, and each gets one answer.
namespace ttt::mpi {

struct Order {
  Setup setup;
  std::vector<Errand> errands{};
  Bind bind = Bind::none;
};

struct Answer {
  int rank = 0;
  Setup setup{};  ///< As the rank has settled it.
  std::vector<Tally> tallies{};
  std::string note{};
  std::string failure{};    ///< If there is one, the rest is void.
  std::vector<int> cpus{};  ///< That its threads are bound to, for an order without errands.
  double cpu_seconds = 0;   ///< Of its process so far.
};

/// No order dismisses the rank, and is not answered.
void send_order(int rank, const std::optional<Order>& order);
/// Sleeps while it waits, where MPI_Recv would spin.
std::optional<Order> receive_order();

void send_answer(const Answer& answer);
std::optional<Answer> try_receive_answer();

}  // namespace ttt::mpi
