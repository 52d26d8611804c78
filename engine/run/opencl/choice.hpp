#pragma once

#include <cstdint>
#include <span>
#include <string>

// Which of OpenCL's devices plays. Nothing here calls a driver.
namespace ttt::opencl {

/// Which device is wanted.
struct Choice {
  bool gpus_only = false;
  std::uint64_t index = 0;  ///< Among the GPUs it counts round and round.
};

/// What a driver says of a device.
struct DeviceInfo {
  std::string name;
  int platform = 0;  ///< Its place in the loader's list, which may have one driver twice.
  bool is_gpu = true;
  bool is_discrete = true;
  bool is_available = true;
  std::string language = "OpenCL C 1.2";
  std::string address{};  ///< On the PCI bus, if the driver tells it.
};

/// The number of the wanted device. Throws, with the devices that there are and what to install,
/// if there is no such one, or it cannot build our kernels. `platforms` has the names of
/// the loader's drivers.
std::size_t choose(Choice choice, std::span<const DeviceInfo> devices,
                   std::span<const std::string> platforms);

}  // namespace ttt::opencl
