#pragma once

#include "base/system/cpus.hpp"
#include "run/chunker.hpp"
#include "ttt/engine.hpp"

namespace ttt {

class ThreadRunner;

/// Where an engine's games are played: on threads, on a device, or on ranks.
class Runner {
 public:
  virtual ~Runner() = default;

  /// With its defaults settled, the threads of all processes, and the device's own name.
  [[nodiscard]] virtual Setup setup() const = 0;
  /// This process's threads, with all that the engine keeps.
  virtual ThreadRunner& local() = 0;
  virtual void run(const Work& work, const Listener& listener) = 0;

  /// For benchmarks: what each process has played since the last call.
  virtual std::vector<RankEffort> take_efforts();
  /// Of all processes so far.
  [[nodiscard]] virtual double cpu_seconds() const { return ttt::cpu_seconds(); }
};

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

  Threads threads;
  KernelCache kernel_cache;
  Cache<Game, const Chances> quick_chances{chances_budget};
};

/// None for the CPU, and 0 for "gpu". Throws unless it is those or "opencl:N".
std::optional<std::uint64_t> parse_device(std::string_view text);

/// The runner that a setup asks for: this process's threads, or an OpenCL device with those beside
/// it. For "gpu", the processes of one machine take its GPUs in turn, by their number `process`.
std::shared_ptr<Runner> make_local_runner(const Setup& setup, std::uint64_t process = 0);

}  // namespace ttt
