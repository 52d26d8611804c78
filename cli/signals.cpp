#include "signals.hpp"

#include <unistd.h>

#include <atomic>
#include <csignal>

#include "base/error.hpp"

namespace ttt::cli {
namespace {

std::atomic<int> deferrals = 0;
std::atomic<int> noted = 0;

// A second signal is deferred too: timeout and mpirun each send more than one.
void on_stop(int signal) {
  if (deferrals == 0) _exit(128 + signal);
  noted = signal;
}

// Returns the handler that was there.
sighandler_t set_handler(int signal, sighandler_t handler) {
  struct sigaction action{};
  struct sigaction before{};
  action.sa_handler = handler;
  action.sa_flags = SA_RESTART;
  sigaction(signal, &action, &before);
  return before.sa_handler;
}

}  // namespace

void handle_signals() {
  set_handler(SIGINT, on_stop);
  set_handler(SIGTERM, on_stop);
  if (set_handler(SIGHUP, SIG_IGN) != SIG_IGN) set_handler(SIGHUP, on_stop);  // Not under nohup.
  set_handler(SIGPIPE, SIG_IGN);
  set_handler(SIGXFSZ, SIG_IGN);
  set_handler(SIGCHLD, SIG_DFL);  // Or gnuplot's status would be lost.
}

DeferredStop::DeferredStop() { ++deferrals; }
DeferredStop::~DeferredStop() { --deferrals; }

std::optional<int> noted_signal() {
  return noted == 0 ? std::nullopt : std::optional(noted.load());
}

void stop_if_signalled() {
  if (const std::optional<int> signal = noted_signal()) throw Stopped(*signal);
}

}  // namespace ttt::cli
