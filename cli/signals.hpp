#pragma once

#include <optional>

namespace ttt::cli {

/// From here on SIGINT, SIGTERM and SIGHUP end the process with 128 + the signal, and a closed pipe
/// or a file size limit is a failed write.
void handle_signals();

/// While one lives, such a signal is only noted, so that the run can stop in good order.
class DeferredStop {
 public:
  DeferredStop();
  DeferredStop(const DeferredStop&) = delete;
  DeferredStop& operator=(const DeferredStop&) = delete;
  ~DeferredStop();
};

std::optional<int> noted_signal();
/// Throws `Stopped` if a signal has been noted.
void stop_if_signalled();

}  // namespace ttt::cli
