#pragma once

#include "base/system/cpus.hpp"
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

/// A whole run: it resumes, plays what is left, saves, and hands each result to `take` in order.
/// It counts the work's games itself.
void run_experiment(Runner& runner, const Work& work, const Control& control,
                    const std::function<void(Result)>& take);

}  // namespace ttt
