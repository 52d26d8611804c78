#pragma once

#include <memory>

#include "run/runner.hpp"

namespace ttt {

class Workers;

/// Plays on this process's threads.
class ThreadRunner final : public Runner {
 public:
  explicit ThreadRunner(const Setup& setup = {});
  ~ThreadRunner() override;

  [[nodiscard]] int threads() const override { return threads_; }
  void run(const Work& work, const Listener& listener) override;

  /// One thread takes this much at a time: long enough for the kernels' full speed.
  static constexpr double usual_chunk_seconds = 0.005;
  /// And at most this share of the games that are left, so that all busy CPUs finish together.
  static constexpr double chunk_share(int cpus) { return cpus == 1 ? 1 : 0.5 / cpus; }

 private:
  [[nodiscard]] double chunk_seconds() const;

  int cpus_;
  int threads_;
  Target target_;
  std::unique_ptr<Workers> workers_;
};

}  // namespace ttt
