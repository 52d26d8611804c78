#pragma once

#include <memory>

#include "run/opencl/choice.hpp"
#include "run/thread_runner.hpp"

namespace ttt::opencl {

/// Plays on a device, and on the `threads` what that has no good kernel for.
std::shared_ptr<Runner> make_device_runner(Choice choice, std::shared_ptr<ThreadRunner> threads);

}  // namespace ttt::opencl
