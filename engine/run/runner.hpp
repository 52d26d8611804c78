#pragma once

#include "base/system/cpus.hpp"
#include "run/work.hpp"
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
  virtual std::vector<RankEffort> take_efforts() = 0;
  /// Of all processes so far.
  [[nodiscard]] virtual double cpu_seconds() const { return ttt::cpu_seconds(); }
};

}  // namespace ttt
