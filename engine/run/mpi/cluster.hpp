#pragma once

#include <atomic>
#include <functional>
#include <future>
#include <map>
#include <memory>
#include <optional>

#include "run/mpi/messages.hpp"
#include "run/runner.hpp"

namespace ttt::mpi {

/// This process among its ranks, from MPI's start to its end. Rank 0 asks, and the others serve.
class Cluster {
 public:
  /// Binds a rank's threads, or throws the reason why it cannot.
  using Binder = std::function<Placement(Threads&, Bind, CpuSharing)>;

  /// Throws if MPI does not allow threads.
  Cluster(int& argc, char**& argv, Binder binder = {});

  /// Ends the process. Only here does rank 0 let the others go: mpirun ends all ranks as soon as
  /// one exits. If a rank does not answer, as when its driver hangs, all are aborted.
  [[noreturn]] void finish(int status);

  [[nodiscard]] int rank() const { return rank_; }
  [[nodiscard]] int ranks() const { return ranks_; }
  struct Host {
    int first_rank = 0;
    int cpus = 0;  ///< That its ranks may use between them.
  };
  /// Each rank's machine. Only rank 0 knows them.
  [[nodiscard]] const std::vector<Host>& hosts() const { return hosts_; }
  /// On this machine.
  [[nodiscard]] int local_ranks() const { return local_ranks_; }
  [[nodiscard]] CpuSharing sharing() const { return sharing_; }

  /// Answers rank 0 until it is dismissed. `tick` may throw, and rank 0 then hears of a failure.
  void serve(const std::function<void(double)>& tick);

  /// Rank 0 may ask itself too, and then answers on another thread. One order per rank at a time.
  void ask(int rank, Order order);
  /// Waits a millisecond at most. Throws if the answer is a failure.
  std::optional<Answer> next_answer();
  /// Of all ranks, as of their latest answers.
  [[nodiscard]] double cpu_seconds() const;

 private:
  Answer carry_out(const Order& order, const std::function<void(double)>& tick);
  Runner& runner_for(const Order& order);
  void bind(Runner& runner, Bind how, Answer& answer) const;

  int rank_ = 0;
  int ranks_ = 1;
  int local_rank_ = 0;  // On its machine.
  int local_ranks_ = 1;
  CpuSharing sharing_;
  Binder binder_;
  std::vector<Host> hosts_;
  std::vector<double> cpu_seconds_;  // By rank.
  int unanswered_ = 0;
  std::atomic<bool> is_finishing_ = false;
  std::map<std::tuple<int, std::string, std::string, std::optional<Bind>>, std::shared_ptr<Runner>>
      runners_;
  std::future<Answer> own_answer_;
};

}  // namespace ttt::mpi
