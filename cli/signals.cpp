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

}  // namespace

void handle_signals() {
  std::signal(SIGINT, on_stop);
  std::signal(SIGTERM, on_stop);
  for (const int signal : {SIGHUP, SIGUSR1, SIGUSR2, SIGXCPU}) {
    if (std::signal(signal, SIG_IGN) != SIG_IGN) std::signal(signal, on_stop);  // Not under nohup.
  }
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  std::signal(SIGCHLD, SIG_DFL);  // Or gnuplot's status would be lost.
}

DeferredStop::DeferredStop() { ++deferrals; }
DeferredStop::~DeferredStop() { --deferrals; }

int noted_signal() { return noted; }

void stop_if_signalled() {
  if (noted != 0) throw Stopped(noted);
}

void set_time_limit(double seconds) { time_limit = seconds; }

void stop_if_told() {
  stop_if_signalled();
  if (since_start.seconds() >= time_limit) throw OutOfTime();
}

}  // namespace ttt::cli
