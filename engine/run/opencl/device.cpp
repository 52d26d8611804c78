#include "run/opencl/device.hpp"

#include <vector>

#include "base/system/kept_signals.hpp"

namespace ttt::opencl {
namespace {

// The loader takes having no platform for an error, and a broken platform must not hide the others.
template <class Item, class Get>
cl::vector<Item> all_or_none(const Get& get) try {
  cl::vector<Item> items;
  get(&items);
  return items;
} catch (const cl::Error&) {
  return {};
}

std::vector<cl::Device> all_devices() {
  std::vector<cl::Device> devices;
  for (const cl::Platform& platform :
       all_or_none<cl::Platform>([](auto* all) { cl::Platform::get(all); })) {
    const auto some =
        all_or_none<cl::Device>([&](auto* all) { platform.getDevices(CL_DEVICE_TYPE_ALL, all); });
    devices.insert(devices.end(), some.begin(), some.end());
  }
  return devices;
}

bool is_gpu(const cl::Device& device) {
  return (device.getInfo<CL_DEVICE_TYPE>() & CL_DEVICE_TYPE_GPU) != 0;
}

std::string name_of(const cl::Device& device) {
  return printable(trim(device.getInfo<CL_DEVICE_NAME>().c_str()));
}

cl::Device chosen(Choice choice) {
  const std::vector<cl::Device> devices = all_devices();
  std::vector<cl::Device> gpus;
  std::ranges::copy_if(devices, std::back_inserter(gpus), is_gpu);
  if (choice.gpus_only && !gpus.empty()) return gpus[choice.index % gpus.size()];
  if (!choice.gpus_only && choice.index < devices.size()) return devices[choice.index];

  std::string found;
  for (int index = 0; const cl::Device& device : devices) {
    found += fmt::format("\n  opencl:{}  {} ({})", index++, name_of(device),
                         is_gpu(device) ? "a GPU" : "no GPU");
  }
  throw failure(
      "OpenCL finds no {}; it has {}\n"
      "A GPU needs its maker's driver: nvidia-opencl-icd, ROCm or mesa-opencl-icd for AMD, or "
      "intel-opencl-icd. pocl-opencl-icd uses the CPU.\n"
      "A container may have NVIDIA's library without its .icd file: write the line "
      "libnvidia-opencl.so.1 to nvidia.icd in a folder, and name that folder in OCL_ICD_VENDORS.",
      choice.gpus_only ? "GPU" : fmt::format("device {}", choice.index),
      found.empty() ? "no devices at all" : "only these:" + found);
}

}  // namespace

Device::Device(Choice choice) {
  const KeptSignals kept;
  use([&] {
    handle = chosen(choice);
    name = name_of(handle);
    context = cl::Context(handle);
    queue = cl::CommandQueue(context, handle);
    compute_units = handle.getInfo<CL_DEVICE_MAX_COMPUTE_UNITS>();
    local_bytes = handle.getInfo<CL_DEVICE_LOCAL_MEM_SIZE>();
    largest_group = handle.getInfo<CL_DEVICE_MAX_WORK_GROUP_SIZE>();
  });
}

}  // namespace ttt::opencl
