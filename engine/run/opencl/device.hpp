#pragma once

#include <string>

#include "base/text.hpp"
#include "run/opencl/bindings.hpp"

namespace ttt::opencl {

/// Which device is wanted.
struct Choice {
  bool gpus_only = false;
  std::uint64_t index = 0;  ///< Among the GPUs it counts round and round.
};

/// An OpenCL device that is ready for work.
struct Device {
  /// Throws, with the devices that there are and what to install, if there is no such one.
  explicit Device(Choice choice);

  /// Calls `action`, and throws what the driver reports as an `Error` that names the device.
  template <class Action>
  [[nodiscard]] auto use(const Action& action) const {
    try {
      return action();
    } catch (const cl::Error& error) {
      throw failure("{} has failed: {} gave OpenCL's error {}", name, error.what(), error.err());
    }
  }

  std::string name = "OpenCL";
  cl::Device handle;
  cl::Context context;
  cl::CommandQueue queue;
  std::size_t compute_units = 1;
  std::size_t local_bytes = 0;
  std::size_t largest_group = 1;
};

}  // namespace ttt::opencl
