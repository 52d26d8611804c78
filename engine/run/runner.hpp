#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "play/job.hpp"
#include "play/kernels/targets.hpp"
#include "play/tally.hpp"

namespace ttt {

/// Some of a job's games.
struct Task {
  Job job;
  Range range;
};

/// Tasks to play. They are made on demand, since there may be millions.
struct Work {
  std::size_t tasks = 0;
  /// Any thread may call this, at the same time as the listener.
  std::function<Task(std::size_t)> task;

  /// In floating point, since the sum of many jobs can pass 2^64.
  [[nodiscard]] double games() const;
};

/// Hears of a run, one call at a time but from any thread. To stop the run, throw.
struct Listener {
  /// The next games of a task, and whether they are its last. Tasks and games come in order, so
  /// what has been heard is always a prefix of the work.
  std::function<void(std::size_t task, const Tally&, bool finished)> played;
  /// Called many times a second with the games played so far, whether heard of yet or not.
  std::function<void(double games)> tick = [](double) {};
};

/// How to play. Neither choice can change a tally.
struct Setup {
  std::optional<int> threads;       ///< For each process. Default: the CPUs that it may use.
  std::optional<std::string> simd;  ///< Default: the best target that its CPU has.

  [[nodiscard]] int thread_count() const;
  [[nodiscard]] Target target() const { return simd ? find_target(*simd) : best_target(); }
  bool operator==(const Setup&) const = default;
};

class Runner {
 public:
  Runner() = default;
  Runner(const Runner&) = delete;
  Runner& operator=(const Runner&) = delete;
  virtual ~Runner() = default;

  /// Over all processes.
  [[nodiscard]] virtual int threads() const = 0;
  virtual void run(const Work& work, const Listener& listener) = 0;

  /// One tally for each task.
  std::vector<Tally> play(const std::vector<Task>& tasks,
                          std::function<void(double games)> tick = Listener().tick);
};

}  // namespace ttt
