#include "run/opencl/device.hpp"

#include <unistd.h>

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

std::string text_of(const cl::Device& device, cl_device_info name) {
  std::string text;
  device.getInfo(name, &text);
  return printable(trim(text.c_str()));  // NOLINT(*-redundant-string-cstr): up to any zero byte.
}

// The older headers lack these two extensions' names.
std::string address_of(const cl::Device& device) {
  const std::string extensions = text_of(device, CL_DEVICE_EXTENSIONS);
  const auto ask = [&](std::string_view extension, cl_device_info name, auto& answer) {
    return extensions.find(extension) != std::string::npos &&
           clGetDeviceInfo(device(), name, sizeof answer, answer.data(), nullptr) == CL_SUCCESS;
  };
  if (std::array<cl_uint, 4> pci{}; ask("cl_khr_pci_bus_info", 0x410f, pci))
    return fmt::format("{}:{}:{}.{}", pci[0], pci[1], pci[2], pci[3]);
  if (std::array<cl_uchar, 24> topology{}; ask("cl_amd_device_attribute_query", 0x4037, topology))
    return fmt::format("0:{}:{}.{}", topology[21], topology[22], topology[23]);
  return "";
}

DeviceInfo info_of(const cl::Device& device, int platform) {
  DeviceInfo listed{.name = "a device that does not answer", .platform = platform};
  try {
    listed.name = text_of(device, CL_DEVICE_NAME);
    listed.is_gpu = (device.getInfo<CL_DEVICE_TYPE>() & CL_DEVICE_TYPE_GPU) != 0;
    listed.is_discrete = device.getInfo<CL_DEVICE_HOST_UNIFIED_MEMORY>() == CL_FALSE;
    listed.is_available = device.getInfo<CL_DEVICE_AVAILABLE>() != CL_FALSE;
    listed.language = text_of(device, CL_DEVICE_OPENCL_C_VERSION);
    listed.address = address_of(device);
  } catch (const cl::Error&) {  // It keeps its number, and does not hide the others.
    listed.is_available = false;
  }
  return listed;
}

cl::Device chosen(Choice choice) {
  std::vector<cl::Device> devices;
  std::vector<DeviceInfo> listed;
  std::vector<std::string> platforms;
  for (const cl::Platform& platform :
       all_or_none<cl::Platform>([](auto* all) { cl::Platform::get(all); })) {
    for (const cl::Device& device : all_or_none<cl::Device>(
             [&](auto* all) { platform.getDevices(CL_DEVICE_TYPE_ALL, all); })) {
      devices.push_back(device);
      listed.push_back(info_of(device, static_cast<int>(platforms.size())));
    }
    std::array<char, 256> name{};  // It stays empty if the platform does not answer.
    clGetPlatformInfo(platform(), CL_PLATFORM_NAME, name.size() - 1, name.data(), nullptr);
    platforms.emplace_back(name.data());
  }
  return devices[choose(choice, listed, platforms)];
}

}  // namespace

bool is_forked() {
  static const pid_t first_user = getpid();
  return getpid() != first_user;
}

void refuse_if_forked() {
  if (!is_forked()) return;
  throw failure(
      "OpenCL does not survive fork, and this process's parent has used it; start workers with "
      "spawn, or play on the CPU");
}

Device::Device(Choice choice) {
  refuse_if_forked();
  const KeptSignals kept;
  use([&] {
    handle = chosen(choice);
    name = text_of(handle, CL_DEVICE_NAME);
    context = cl::Context(handle);
    queue = cl::CommandQueue(context, handle);
    compute_units = handle.getInfo<CL_DEVICE_MAX_COMPUTE_UNITS>();
    local_bytes = handle.getInfo<CL_DEVICE_LOCAL_MEM_SIZE>();
    largest_group = handle.getInfo<CL_DEVICE_MAX_WORK_GROUP_SIZE>();
  });
}

}  // namespace ttt::opencl
