#pragma once

#include <cstdint>

namespace ttt::cli {

/// How the program ends, unless a signal ends it.
enum class Status : std::uint8_t { done = 0, failed = 1, bad_input = 2, out_of_time = 3 };

struct Platform;

/// Call this first. It makes signals, and failures that no `catch` can see, end the process
/// cleanly.
void prepare_process();

/// Runs the command, tells of any error, and returns the exit status.
int run_program(int argc, const char* const* argv, const Platform& platform);
/// Likewise, in this process alone.
int run_program(int argc, const char* const* argv);

}  // namespace ttt::cli
