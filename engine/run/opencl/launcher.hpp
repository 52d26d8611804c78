#pragma once

#include <mutex>

#include "run/opencl/program.hpp"
#include "run/thread_runner.hpp"

namespace ttt::opencl {

/// Launches games on one device. It builds the kernels for a shape of game once, and checks them
/// against the `cpu` for each set of rules. Threads may share one.
class Launcher {
 public:
  Launcher(Choice choice, std::shared_ptr<ThreadRunner> cpu)
      : device_(choice), cpu_(std::move(cpu)) {}

  [[nodiscard]] const Device& device() const { return device_; }

  struct Launch {
    std::vector<Tally> tallies;  ///< One for each errand.
    double seconds = 0;          ///< Without building and checking.
  };
  /// Takes what `Program::play` does.
  Launch play(std::span<const Errand> errands);

 private:
  void check(Program& program, const Game& game) const;

  Device device_;
  std::shared_ptr<ThreadRunner> cpu_;
  std::mutex mutex_;
  Cache<Rules, Program> programs_{256};
  Cache<std::pair<Rules, bool>, bool> checked_{4096};  // An empty board may have its own kernel.
};

}  // namespace ttt::opencl
