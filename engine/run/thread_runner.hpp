#pragma once

#include "run/chunker.hpp"
#include "run/runner.hpp"

namespace ttt {

/// Plays on this process's threads, and owns what an engine keeps for them. Several threads may run
/// work on it at once.
class ThreadRunner final : public Runner {
 public:
  /// One thread takes at least this much of a long run at a time: long enough for the kernels' full
  /// speed.
  static constexpr double chunk_seconds = 0.005;
  /// The size of chunks for so many threads on so many CPUs.
  static ChunkLimits chunk_limits(int threads, int cpus);

  explicit ThreadRunner(const Setup& setup = {})
      : threads(setup.threads), kernel_cache(find_target(setup.simd)) {}

  [[nodiscard]] Setup setup() const override {
    return {threads.count(), std::string(kernel_cache.target().name)};
  }
  ThreadRunner& local() override { return *this; }
  void run(const Work& work, const Listener& listener) override;
  std::vector<RankEffort> take_efforts() override {
    return {{.by_thread = threads.take_efforts()}};
  }

  Threads threads;
  KernelCache kernel_cache;
  Cache<Game, const Chances> quick_chances{chances_budget};
};

}  // namespace ttt
