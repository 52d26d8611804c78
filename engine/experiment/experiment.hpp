#pragma once

#include "base/system/cpus.hpp"
#include "game/job.hpp"
#include "run/runner.hpp"
#include "ttt/engine.hpp"

namespace ttt {

struct Control::Data {
  std::function<void(const Progress&)> on_progress = [](const Progress&) {};
  std::function<bool()> is_cancelled = [] { return false; };
  std::optional<std::filesystem::path> checkpoint;
  std::optional<double> seconds_between_saves;
  std::function<void(const Error&)> on_failed_save = [](const Error& error) { throw error; };
  std::function<void(const std::string&)> on_note = [](const std::string&) {};
  std::optional<Shard> shard;

  void throw_if_cancelled() const {
    if (is_cancelled()) throw Cancelled();
  }
};

/// Those of this process.
Threads& threads_of(const Engine& engine);

/// Plays `work`, while `control` hears of notes, and of the progress that goes on from `progress`.
/// It is asked whether to stop, and then `on_tick` is called.
void run_work(
    Runner& runner, const Work& work, const Control& control, Progress progress,
    const std::function<void(const TaskList&)>& played,
    const std::function<void()>& on_tick = [] {});

/// The jobs of a run, each with the range of its games that the run is to play. They are looked up
/// on demand, since there may be millions.
struct JobList {
  std::size_t size = 0;
  std::function<std::pair<const Job&, Range>(std::size_t)> at;
};

/// A whole run: it resumes, plays what is left, saves, and hands each result to `take` in order.
void run_jobs(Runner& runner, const JobList& jobs, const Control& control,
              const std::function<void(Result)>& take);

}  // namespace ttt
