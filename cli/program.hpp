#pragma once

#include "status.hpp"

namespace ttt::cli {

struct Platform;

/// Call this first. It makes signals, and failures that no `catch` can see, end the process
/// cleanly.
void prepare_process();

/// Runs the command, tells of any error, and returns the exit status.
int run_program(int argc, const char* const* argv, const Platform& platform);
/// Likewise, in this process alone.
int run_program(int argc, const char* const* argv);

}  // namespace ttt::cli
