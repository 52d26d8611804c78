#include "program.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <atomic>
#include <cstdio>
#include <cstdlib>
#include <exception>
#include <new>
#include <system_error>

#include "base/error.hpp"
#include "commands/commands.hpp"
#include "messages.hpp"
#include "signals.hpp"

namespace ttt::cli {
namespace {

constexpr int status_after(int signal) { return 128 + signal; }

// As std::thread and oneTBB report it.
bool is_lack_of_threads(const std::exception& error) {
  const auto* const system = dynamic_cast<const std::system_error*>(&error);
  return (system != nullptr && system->code() == std::errc::resource_unavailable_try_again) ||
         std::string_view(error.what()).starts_with("pthread_create");
}

// Tells of the exception in hand, and returns the exit status. Of several threads that fail, the
// first ends the process, and the others wait for that.
int explain_exception() try {
  static std::atomic_flag has_begun;
  while (has_begun.test_and_set()) pause();
  try {
    throw;
  } catch (const Stopped& stopped) {
    return status_after(stopped.signal);
  } catch (const OutOfTime&) {
    return static_cast<int>(Status::out_of_time);
  } catch (const Error& error) {
    // Another rank may have had the signal first, and told of it as a failure.
    if (noted_signal() != 0) return status_after(noted_signal());
    tell(error.what());
    if (error.kind() == Error::Kind::bad_input) return static_cast<int>(Status::bad_input);
  } catch (const std::bad_alloc&) {
    throw;
  } catch (const std::exception& error) {
    const std::string what = printable(error.what());
    tell(is_lack_of_threads(error)
             ? fmt::format("a thread cannot be started ({}); try fewer --threads", what)
             : fmt::format("an unexpected error has ended the run ({}); please report it", what));
  }
  return static_cast<int>(Status::failed);
} catch (const std::bad_alloc&) {  // Any other message needs memory too.
  std::fputs("ttt-par: out of memory; allow more, or ask for fewer jobs or threads\n", stderr);
  return static_cast<int>(Status::failed);
}

// oneTBB throws on a thread of its own when it cannot start another.
[[noreturn]] void on_terminate() {
  if (!std::current_exception()) std::abort();
  const int status = explain_exception();
  finish_messages();
  _exit(status);
}

// Or the next file that we open would take a closed stream's number, and get its text.
void reserve_closed_streams() {
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    if (fcntl(stream, F_GETFD) < 0) open("/dev/null", stream == STDIN_FILENO ? O_WRONLY : O_RDONLY);
  }
}

}  // namespace

void prepare_process() {
  reserve_closed_streams();
  // NOLINTBEGIN(concurrency-mt-unsafe): there is one thread yet.
  setenv("HWLOC_PLUGINS_BLACKLIST", "hwloc_opencl", 0);  // Or hwloc would load OpenCL.
  unsetenv("GNUTERM");  // It may name a screen that this gnuplot does not have.
  // NOLINTEND(concurrency-mt-unsafe)
  handle_signals();
  std::set_terminate(on_terminate);
}

int run_program(int argc, const char* const* argv, const Platform& platform) {
  int status = 0;
  try {
    status = static_cast<int>(run_command_line(argc, argv, platform));
  } catch (...) {
    status = explain_exception();
  }
  finish_messages();
  return status;
}

int run_program(int argc, const char* const* argv) { return run_program(argc, argv, {}); }

}  // namespace ttt::cli
