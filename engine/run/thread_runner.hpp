#pragma once

#include "play/lineup.hpp"
#include "run/runner.hpp"

namespace ttt {

/// Plays on this process's threads. Several threads may run work on it at once.
class ThreadRunner final : public Runner {
 public:
  /// One thread takes this much at a time: long enough for the kernels' full speed.
  static constexpr double usual_chunk_seconds = 0.005;
  /// Less is not worth another thread's waking.
  static constexpr double least_chunk_seconds = 0.0002;
  /// A chunk's share of the games that are left, so that all busy CPUs finish together.
  static constexpr double chunk_share(int cpus) { return cpus == 1 ? 1 : 0.5 / cpus; }

  explicit ThreadRunner(const Setup& setup = {});

  [[nodiscard]] Setup setup() const override;
  void run(const Work& work, const Listener& listener) override;

 private:
  int threads_;
  Lineups lineups_;
};

}  // namespace ttt
