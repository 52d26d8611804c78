#pragma once

#include "run/opencl/device_runner.hpp"
#include "run/thread_runner.hpp"

namespace ttt {

/// The runner that a setup asks for, in this process, which is number `process` on its machine.
inline std::shared_ptr<Runner> make_local_runner(const Setup& setup, int process = 0) {
  const std::shared_ptr<Runner> threads = std::make_shared<ThreadRunner>(setup);
  const std::optional<opencl::Choice> device = opencl::parse_choice(setup.device, process);
  return device ? opencl::make_device_runner(*device, threads) : threads;
}

}  // namespace ttt
