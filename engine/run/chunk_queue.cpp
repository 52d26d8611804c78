#include "run/chunk_queue.hpp"

#include <utility>

namespace ttt {

ChunkQueue::ChunkQueue(std::function<std::optional<Chunk>()> source, const Listener& listener,
                       std::size_t capacity)
    : source_(std::move(source)), listener_(listener), capacity_(capacity) {}

Chunk* ChunkQueue::take() {
  std::unique_lock lock(mutex_);
  has_room_.wait(lock, [&] { return is_stopped_ || out_.size() < capacity_; });
  if (is_stopped_) return nullptr;
  if (std::optional<Chunk> chunk = source_()) return &out_.emplace_back(*std::move(chunk));
  has_room_.notify_all();
  return nullptr;
}

void ChunkQueue::hand_back(Chunk& chunk) {
  std::unique_lock lock(mutex_);
  chunk.is_played = true;
  report(lock);
}

void ChunkQueue::tick_if_free() {
  std::unique_lock lock(mutex_);
  report(lock);
}

// Whoever finds the listener free tells it of every chunk that is due, also of other threads'.
// If it throws, it stays taken, and so hears nothing more.
void ChunkQueue::report(std::unique_lock<std::mutex>& lock) {
  if (is_stopped_ || std::exchange(is_reporting_, true)) return;
  const auto has_one_due = [&] { return !out_.empty() && out_.front().is_played; };
  for (bool goes_on = true; goes_on; goes_on = has_one_due() && !is_stopped_) {
    Chunk due;
    if (has_one_due()) {
      due = std::move(out_.front());
      out_.pop_front();
      has_room_.notify_one();
    }
    lock.unlock();
    std::exchange(due, {}).report_to(listener_);
    listener_.tick(games_);
    lock.lock();
  }
  is_reporting_ = false;
}

void ChunkQueue::stop(const std::exception_ptr& cause) {
  const std::scoped_lock lock(mutex_);
  if (!is_stopped_.exchange(true)) cause_ = cause;
  has_room_.notify_all();
}

void ChunkQueue::rethrow() const {
  if (cause_) std::rethrow_exception(cause_);
}

}  // namespace ttt
