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
  /// Binds every rank's threads, and returns the CPUs of those on rank 0's machine. If that is
  /// refused to any rank, it throws and binds none.
  std::vector<int> bind(Bind how);

 private:
  std::vector<Answer> ask_all(Bind bind);

  Cluster& cluster_;
  Setup setup_;
  ThreadRunner local_;
  Setup settled_;
  Bind bind_ = Bind::none;
  std::string warning_;                // For the first run to tell.
  std::vector<SpeedEstimate> speeds_;  // By rank.
};

}  // namespace ttt::mpi
