#include "watcher.hpp"

#include <atomic>
#include <chrono>
#include <future>
#include <mutex>
#include <utility>

#include "interpreter.hpp"

namespace ttt::python {
namespace py = pybind11;
namespace {

// What a run has said since it was last looked at.
class Mailbox {
 public:
  Control control() {
    Control control;
    control.on_progress([this](const Progress& progress) {
      const std::scoped_lock lock(mutex_);
      progress_ = progress;
    });
    control.on_note([this](const std::string& note) {
      const std::scoped_lock lock(mutex_);
      notes_.push_back(note);
    });
    return control;
  }

  void pass_on(const py::object& on_progress) {
    std::unique_lock lock(mutex_);
    const std::optional<Progress> progress = std::exchange(progress_, {});
    const std::vector<std::string> notes = std::exchange(notes_, {});
    lock.unlock();
    for (const std::string& note : notes) warn(note);
    if (progress && !on_progress.is_none()) {
      call_back(on_progress,
                py::make_tuple(py::int_(py::float_(progress->resumed + progress->played)),
                               py::int_(py::float_(progress->total))));
    }
  }

 private:
  std::mutex mutex_;
  std::optional<Progress> progress_;
  std::vector<std::string> notes_;
};

bool ends_soon(const std::future<void>& work) {
  const WithoutGil released;
  return work.wait_for(std::chrono::milliseconds(50)) == std::future_status::ready;
}

// With work that was taken to be brief. Its first few questions are answered without a look at the
// clock, which takes as long as a game.
class Patience {
 public:
  bool has_run_out() {
    if (++questions_ < 8) return false;
    const auto now = std::chrono::steady_clock::now();
    if (!end_) end_ = now + std::chrono::milliseconds(200);
    return now > *end_;
  }

 private:
  std::uint64_t questions_ = 0;
  std::optional<std::chrono::steady_clock::time_point> end_;
};

}  // namespace

void watch(const py::object& progress, const std::function<void(Control&)>& work) {
  const Call call;
  Mailbox mailbox;
  std::atomic<bool> is_cancelled = false;
  Control control = mailbox.control().cancel_if([&] { return is_cancelled || call.must_end(); });
  std::future<void> done = std::async(std::launch::async, [&] { work(control); });
  try {
    while (!ends_soon(done)) {
      if (PyErr_CheckSignals() != 0) throw py::error_already_set();
      mailbox.pass_on(progress);
    }
  } catch (const py::error_already_set&) {
    is_cancelled = true;
    while (!ends_soon(done)) continue;
    try {
      done.get();
    } catch (const Cancelled&) {  // NOLINT(bugprone-empty-catch): we asked for it.
      // Any other error, such as a failed save, matters more.
    }
    throw;
  }
  call.throw_if_exiting();
  done.get();
  mailbox.pass_on(progress);
}

void watch_unless(bool is_brief, const py::object& progress,
                  const std::function<void(Control&)>& work) {
  if (is_brief && progress.is_none()) {
    try {
      const Call call;
      const WithoutGil released;
      Patience patience;
      Control control;
      return work(control.cancel_if([&] { return patience.has_run_out(); }));
    } catch (const Cancelled&) {  // NOLINT(bugprone-empty-catch): it was not brief after all.
    }
  }
  watch(progress, work);
}

}  // namespace ttt::python
