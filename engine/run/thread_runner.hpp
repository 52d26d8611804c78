#pragma once

#include "base/system/cpus.hpp"
#include "run/chunker.hpp"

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
  /// Lists a range of games, in order and in bounded memory: all of them, or those whose winner is
  /// `only`. `tick` hears how many have been looked at. Either callback may throw.
  void list(const Job& job, Range range, std::optional<Mark> only,
            const std::function<void(const Replays&)>& take,
            const std::function<void(std::uint64_t games)>& tick);

  Threads threads;
  KernelCache kernel_cache;
  Cache<Game, const Chances> quick_chances{chances_budget};
};

}  // namespace ttt
