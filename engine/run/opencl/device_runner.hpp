#pragma once

#include <memory>

#include "run/opencl/choice.hpp"
#include "run/runner.hpp"

namespace ttt::opencl {

/// Plays on an OpenCL device, and on `threads` whatever that has no good kernel for.
std::shared_ptr<Runner> make_device_runner(Choice choice, std::shared_ptr<Runner> threads);

}  // namespace ttt::opencl
