#pragma once

#include "base/system/input.hpp"
#include "game/job.hpp"
#include "run/thread_runner.hpp"
#include "ttt/engine.hpp"

namespace ttt {

/// Plays `work`, while `control` hears of notes, and of the progress that goes on from `progress`.
/// It is asked whether to stop, and then `on_tick` is called.
void run_work(
    Runner& runner, const Work& work, const Control& control, Progress progress,
    const std::function<void(const TaskList&)>& played,
    const std::function<void()>& on_tick = [] {});

/// A whole run: it resumes, plays what is left, saves, and hands each result to `take` in order.
void run_jobs(Runner& runner, const JobList& jobs, const Control& control,
              const std::function<void(Result)>& take);

struct Verification {
  std::vector<std::string> faults;  ///< Of the first ten jobs that differ, and of the checksum.
  std::string scope;                ///< "7 jobs, 166600 games in all".
};

/// Plays the games of a JSON or CSV result again, and compares every count.
Verification verify(const Engine& engine, Input& input, const Control& control);

}  // namespace ttt
