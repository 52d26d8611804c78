#pragma once

#include <vector>

#include "run/mpi/cluster.hpp"
#include "run/speed_estimate.hpp"
#include "run/thread_runner.hpp"

namespace ttt::mpi {

/// Plays on every rank, from rank 0. Each rank gets a chunk whenever it is free, sized by how fast
/// it was so far, so that unequal machines finish together.
class MpiRunner final : public Runner {
 public:
  MpiRunner(Cluster& cluster, Setup setup);

  [[nodiscard]] Setup setup() const override { return settled_; }
  ThreadRunner& local() override { return local_; }
  void run(const Work& work, const Listener& listener) override;
  /// Begins a benchmark, and binds every rank's threads. If that is refused to any rank, it throws
  /// and binds none.
  std::vector<Placement> place(Bind how);
  [[nodiscard]] double cpu_seconds() const override { return cluster_.cpu_seconds(); }
  std::vector<RankEffort> take_efforts() override {
    return std::exchange(efforts_, std::vector<RankEffort>(efforts_.size()));
  }

 private:
  std::vector<Answer> ask_all(std::optional<Bind> bind);

  Cluster& cluster_;
  Setup setup_;
  ThreadRunner local_;
  Setup settled_;
  std::optional<Bind> bind_;
  std::vector<int> threads_on_host_;  // At its first rank.
  std::string warning_;               // For the first run to tell.
  // By rank:
  std::vector<SpeedEstimate> speeds_;
  std::vector<RankEffort> efforts_;
};

}  // namespace ttt::mpi
