#pragma once

#include <vector>

#include "play/lineup.hpp"
#include "run/mpi/cluster.hpp"
#include "run/runner.hpp"

namespace ttt::mpi {

/// Plays on every rank, from rank 0. Each rank gets a chunk whenever it is free, sized by how fast
/// it was so far, so that unequal machines finish together.
class MpiRunner final : public Runner {
 public:
  MpiRunner(Cluster& cluster, Setup setup);

  [[nodiscard]] Setup setup() const override { return settled_; }
  void run(const Work& work, const Listener& listener) override;

 private:
  Cluster& cluster_;
  Setup setup_;
  Lineups lineups_;  // Only for their costs.
  Setup settled_;
  std::string warning_;         // For the first run to tell.
  std::vector<double> speeds_;  // For each rank: guessed seconds of work per real second.
};

}  // namespace ttt::mpi
