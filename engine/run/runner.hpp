#pragma once

#include <cstddef>
#include <functional>

#include "run/work.hpp"
#include "ttt/engine.hpp"

namespace ttt {

/// Hears of a run, one call at a time but from any thread. To stop the run, throw.
struct Listener {
  /// Tasks that are played. A long one comes in parts, each with its own range. Lists come in
  /// order, so what has been heard is always a prefix of the work.
  std::function<void(const TaskList&)> played;
  /// Called many times a second with the games played so far, whether heard of yet or not.
  std::function<void(double games)> tick = [](double) {};
  std::function<void(const std::string&)> note = [](const std::string&) {};
};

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
};

}  // namespace ttt
