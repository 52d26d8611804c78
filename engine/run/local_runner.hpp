#pragma once

#include <memory>
#include <optional>
#include <string_view>

#include "run/thread_runner.hpp"

namespace ttt {

/// None for the CPU, and 0 for "gpu". Throws unless it is those or "opencl:N".
std::optional<std::uint64_t> parse_device(std::string_view text);

/// The runner that a setup asks for: this process's threads, or an OpenCL device with those beside
/// it. For "gpu", the processes of one machine take its GPUs in turn, by their number `process`.
std::shared_ptr<Runner> make_local_runner(const Setup& setup, std::uint64_t process = 0);

}  // namespace ttt
