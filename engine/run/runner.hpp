#pragma once

#include <cstddef>
#include <functional>

#include "game/job.hpp"
#include "play/kernel.hpp"
#include "ttt/engine.hpp"

namespace ttt {

/// Some of a job's games. The job outlives it.
struct Task {
  const Job* job = nullptr;
  Range range;
  std::span<Mark> winners{};  ///< As in a `Piece`. Only a `ThreadRunner` may be asked for them.

  [[nodiscard]] Piece piece() const { return {job->game->start, job->seed, range, winners}; }
  /// Cuts its first games off.
  Task take(std::uint64_t games) {
    const Task front{
        job, {range.first, range.first + games}, winners.first(winners.empty() ? 0 : games)};
    *this = {job, {front.range.end, range.end}, winners.subspan(front.winners.size())};
    return front;
  }
};

/// Tasks to play. They are made on demand, since there may be millions.
struct Work {
  std::size_t tasks = 0;
  /// Any thread may call this, at the same time as the listener.
  std::function<Task(std::size_t)> task;
  double games = 0;  ///< In all the tasks.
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
