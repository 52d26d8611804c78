#pragma once

#include <array>
#include <csignal>

namespace ttt {

/// When this ends, the signals that stop a process are handled as they were when it began.
/// Some libraries take them over as they start: LLVM inside an OpenCL driver, and UCX inside MPI.
class KeptSignals {
 public:
  KeptSignals() {
    for (std::size_t i = 0; i < signals.size(); ++i) sigaction(signals[i], nullptr, &actions_[i]);
  }
  KeptSignals(const KeptSignals&) = delete;
  KeptSignals& operator=(const KeptSignals&) = delete;
  ~KeptSignals() {
    for (std::size_t i = 0; i < signals.size(); ++i) sigaction(signals[i], &actions_[i], nullptr);
  }

 private:
  static constexpr std::array signals{SIGHUP,  SIGINT,  SIGQUIT, SIGPIPE, SIGTERM,
                                      SIGUSR1, SIGUSR2, SIGXCPU, SIGXFSZ};

  std::array<struct sigaction, signals.size()> actions_{};
};

}  // namespace ttt
