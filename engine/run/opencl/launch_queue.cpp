#include "run/opencl/launch_queue.hpp"

#include <chrono>
#include <mutex>
#include <vector>

namespace ttt::opencl {
namespace {

bool ends_within(const std::future<Chunk>& launch, int milliseconds) {
  return launch.wait_for(std::chrono::milliseconds(milliseconds)) == std::future_status::ready;
}

}  // namespace

LaunchQueue::~LaunchQueue() {
  if (launches_.empty()) return;
  static std::mutex mutex;
  static std::vector<std::future<Chunk>> abandoned;
  const std::scoped_lock lock(mutex);
  std::erase_if(abandoned, [](const std::future<Chunk>& old) { return ends_within(old, 0); });
  for (std::future<Chunk>& launch : launches_) abandoned.push_back(std::move(launch));
}

Chunk LaunchQueue::take(const std::function<void()>& tick) {
  while (!ends_within(launches_.front(), 50)) tick();
  std::future<Chunk> oldest = std::move(launches_.front());
  launches_.pop_front();
  return oldest.get();
}

}  // namespace ttt::opencl
