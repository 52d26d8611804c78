#pragma once

#include <cstddef>
#include <functional>
#include <vector>

#include "game/job.hpp"
#include "game/tally.hpp"
#include "ttt/engine.hpp"

namespace ttt {

/// Some of a job's games. The job outlives it.
struct Task {
  const Job* job = nullptr;
  Range range;
};

/// Tasks to play. They are made on demand, since there may be millions.
struct Work {
  std::size_t tasks = 0;
  /// Any thread may call this, at the same time as the listener.
  std::function<Task(std::size_t)> task;

  [[nodiscard]] double games() const {
    double sum = 0;
    for (std::size_t i = 0; i < tasks; ++i) sum += static_cast<double>(task(i).range.size());
    return sum;
  }
};

/// Hears of a run, one call at a time but from any thread. To stop the run, throw.
struct Listener {
  /// The next games of a task, and whether they are its last. Tasks and games come in order, so
  /// what has been heard is always a prefix of the work.
  std::function<void(std::size_t task, const Tally&, bool finished)> played;
  /// Called many times a second with the games played so far, whether heard of yet or not.
  std::function<void(double games)> tick = [](double) {};
  std::function<void(const std::string&)> note = [](const std::string&) {};
};

/// Where an engine's games are played: on threads, on a device, or on ranks.
class Runner {
 public:
  virtual ~Runner() = default;

  /// With its defaults settled, the threads of all processes, and the device's own name.
  [[nodiscard]] virtual Setup setup() const = 0;
  virtual void run(const Work& work, const Listener& listener) = 0;
};

}  // namespace ttt
