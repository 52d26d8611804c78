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

  /// How much one thread takes at a time, and at most what share of the games that are left.
  [[nodiscard]] double chunk_seconds() const;
  [[nodiscard]] double chunk_share() const { return threads_ == 1 ? 1 : 0.5 / threads_; }

 private:
  int cpus_;
  int threads_;
  Target target_;
  std::unique_ptr<Workers> workers_;
};

}  // namespace ttt
