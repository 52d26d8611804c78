#include "signals.hpp"

#include <unistd.h>

#include <atomic>
#include <csignal>
#include <limits>

#include "base/error.hpp"
#include "base/stopwatch.hpp"

namespace ttt::cli {
namespace {

std::atomic<int> deferrals = 0;
std::atomic<int> noted = 0;
const Stopwatch since_start;
double time_limit = std::numeric_limits<double>::infinity();

// A second signal is deferred too: timeout and mpirun each send more than one.
void on_stop(int signal) {
  if (deferrals == 0) _exit(128 + signal);
  noted = signal;
}

using Handler = void (*)(int);

// Returns the handler that was there.
Handler set_handler(int signal, Handler handler) {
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
  for (const int signal : {SIGHUP, SIGUSR1, SIGUSR2, SIGXCPU}) {
    if (set_handler(signal, SIG_IGN) != SIG_IGN) set_handler(signal, on_stop);  // Not under nohup.
  }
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

void set_time_limit(double seconds) { time_limit = seconds; }

void stop_if_told() {
  stop_if_signalled();
  if (since_start.seconds() >= time_limit) throw OutOfTime();
}

}  // namespace ttt::cli
