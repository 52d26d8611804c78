#pragma once

#include <string>

#include "base/text.hpp"
#include "run/opencl/bindings.hpp"
#include "run/opencl/choice.hpp"

namespace ttt::opencl {

/// Whether this process was forked from one that had used OpenCL. A driver's threads are then gone,
/// and every call would wait for them.
bool is_forked();
void refuse_if_forked();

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
