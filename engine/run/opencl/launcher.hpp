#pragma once

#include <mutex>

#include "run/opencl/program.hpp"
#include "run/runner.hpp"

namespace ttt::opencl {

/// Launches games on one device. It builds the kernels for a shape of game once, and checks them
/// against the `cpu` for each set of rules. Threads may share one.
class Launcher {
 public:
  Launcher(Choice choice, std::shared_ptr<ThreadRunner> cpu)
      : device_(choice), cpu_(std::move(cpu)) {}

  [[nodiscard]] const Device& device() const { return device_; }

  struct Launch {
    TaskList list;
    double moves = 0;
    double seconds = 0;  ///< Without building and checking.
  };
  /// As `Program::play`. It owns the list meanwhile, since its caller may give up waiting.
  Launch play(TaskList list, bool start_empty);

 private:
  void check(Program& program, const Rules& rules, Start start, bool start_empty) const;

  Device device_;
  std::shared_ptr<ThreadRunner> cpu_;
  std::mutex mutex_;
  Cache<Rules, Program> programs_{32};
  Cache<std::pair<Rules, bool>, bool> checked_{4096};  // An empty board may have its own kernel.
};

}  // namespace ttt::opencl
