#pragma once

#include <deque>
#include <functional>
#include <future>

#include "run/chunk.hpp"

namespace ttt::opencl {

/// The launches that are under way, each on a thread of its own. So the host prepares some while
/// the device plays another, and ticks go on while the driver builds a kernel, or hangs.
class LaunchQueue {
 public:
  static constexpr std::size_t depth = 3;
  /// Together they last a rank's turn, and each is far from the seconds after which a GPU's
  /// watchdog bites.
  static constexpr double launch_seconds = 0.08;

  LaunchQueue() = default;
  LaunchQueue(const LaunchQueue&) = delete;
  /// A driver cannot be interrupted, so launches that are left end by themselves. Only the end of
  /// the process waits for them.
  ~LaunchQueue();

  [[nodiscard]] bool is_empty() const { return launches_.empty(); }
  [[nodiscard]] bool is_full() const { return launches_.size() == depth; }
  void add(std::future<Chunk> launch) { launches_.push_back(std::move(launch)); }
  /// Waits for the oldest, and calls `tick` meanwhile.
  Chunk take(const std::function<void()>& tick);

 private:
  std::deque<std::future<Chunk>> launches_;
};

}  // namespace ttt::opencl
