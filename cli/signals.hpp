#pragma once

#include <exception>

namespace ttt::cli {

/// From here on SIGINT, SIGTERM, SIGHUP and a scheduler's warnings end the process with 128 + the
/// signal, and a closed pipe or a file size limit is a failed write.
void handle_signals();

/// While one lives, such a signal is only noted, so that the run can stop in good order.
class DeferredStop {
 public:
  DeferredStop();
  DeferredStop(const DeferredStop&) = delete;
  DeferredStop& operator=(const DeferredStop&) = delete;
  ~DeferredStop();
};

/// 0 if there is none.
int noted_signal();
/// Throws `Stopped` if a signal has been noted.
void stop_if_signalled();

class OutOfTime : public std::exception {};

/// Counted from the start of the process.
void set_time_limit(double seconds);
/// Throws `Stopped` or `OutOfTime` if either is due.
void stop_if_told();

}  // namespace ttt::cli
