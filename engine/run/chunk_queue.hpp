#pragma once

#include <atomic>
#include <condition_variable>
#include <deque>
#include <exception>
#include <functional>
#include <mutex>
#include <optional>

#include "run/dispenser.hpp"

namespace ttt {

/// Lets many threads take chunks and hand them back in any order, while one listener hears of them
/// in ascending order, one at a time.
class ChunkQueue {
 public:
  /// `source` gives the next chunk, or none at the end. At most `capacity` are out at a time.
  ChunkQueue(std::function<std::optional<Chunk>()> source, const Listener& listener,
             std::size_t capacity);

  /// Null at the end, or after a stop. It may wait, but only for a thread that is running.
  Chunk* take();
  void hand_back(Chunk& chunk);

  /// Counts games as played, for the listener's ticks.
  void count(double games) { games_ += games; }
  /// For a piece so long that the listener must not wait for its end.
  void tick_if_free();

  /// Ends the run early. The first cause is kept for `rethrow`.
  void stop(const std::exception_ptr& cause);
  [[nodiscard]] bool is_stopped() const { return is_stopped_; }
  void rethrow() const;

 private:
  void report(std::unique_lock<std::mutex>& lock);

  std::function<std::optional<Chunk>()> source_;
  const Listener& listener_;
  std::size_t capacity_;
  std::atomic<double> games_ = 0;
  std::atomic<bool> is_stopped_ = false;

  std::mutex mutex_;  // Guards the source and what follows. Never held while the listener runs.
  std::condition_variable has_room_;
  std::deque<Chunk> out_;  // In ascending order, until they are reported.
  bool is_reporting_ = false;
  std::exception_ptr cause_;
};

}  // namespace ttt
