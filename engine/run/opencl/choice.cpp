#include "run/opencl/choice.hpp"

#include <algorithm>
#include <map>
#include <optional>
#include <set>
#include <vector>

#include "base/error.hpp"
#include "base/text.hpp"

namespace ttt::opencl {
namespace {

std::optional<std::string> why_unfit(const DeviceInfo& device) {
  if (!device.is_available) return "its driver says that it is not available";
  if (!device.language.starts_with("OpenCL C 1.0") && !device.language.starts_with("OpenCL C 1.1"))
    return std::nullopt;
  return fmt::format("its driver has {}, and 1.2 is needed", device.language);
}

// Each card once, and the discrete ones first. A card is known by its address, or else by its name.
// The devices of one platform are different cards even so: AMD's addresses lack the PCI domain.
std::vector<std::size_t> usable_gpus(std::span<const DeviceInfo> devices) {
  std::vector<std::size_t> gpus;
  std::map<std::pair<int, std::string>, int> namesakes;
  std::set<std::pair<std::string, int>> cards;
  for (std::size_t number = 0; number < devices.size(); ++number) {
    const DeviceInfo& device = devices[number];
    if (!device.is_gpu || why_unfit(device)) continue;
    const std::string& card = device.address.empty() ? device.name : device.address;
    if (cards.emplace(card, namesakes[{device.platform, card}]++).second) gpus.push_back(number);
  }
  std::ranges::sort(gpus, {},
                    [&](std::size_t gpu) { return std::pair(!devices[gpu].is_discrete, gpu); });
  return gpus;
}

std::string advice(std::span<const DeviceInfo> devices, std::span<const std::string> platforms) {
  std::string text;
  for (int number = 0; const std::string& platform : platforms) {
    if (std::ranges::count(devices, number++, &DeviceInfo::platform) > 0) continue;
    text += fmt::format("The driver {} lists no device.", quote(platform));
    if (platform == "rusticl")
      text += " Name your GPU's driver in RUSTICL_ENABLE, such as radeonsi or iris.";
    if (platform == "Portable Computing Language")
      text += " It may be unable to write its cache: set POCL_CACHE_DIR to a folder of your own.";
    text += '\n';
  }
  return text +
         "A GPU needs its maker's driver: nvidia-opencl-icd (in Debian's non-free), ROCm for AMD "
         "(rocm-opencl-icd in Debian 13), or Intel's compute runtime (intel-opencl-icd in Debian "
         "12)." +
         (platforms.empty() ? " To use the CPU, install pocl-opencl-icd.\n" : "\n") +
         "A container may have NVIDIA's library without its .icd file: write the line "
         "libnvidia-opencl.so.1 to nvidia.icd in a folder, and name that folder in "
         "OCL_ICD_VENDORS, with a / at its end.";
}

}  // namespace

std::size_t choose(Choice choice, std::span<const DeviceInfo> devices,
                   std::span<const std::string> platforms) {
  const std::vector<std::size_t> gpus = usable_gpus(devices);
  if (choice.gpus_only && !gpus.empty()) return gpus[choice.index % gpus.size()];
  if (!choice.gpus_only && choice.index < devices.size() && !why_unfit(devices[choice.index]))
    return choice.index;

  std::string found;
  for (int number = 0; const DeviceInfo& device : devices) {
    found += fmt::format("\n  opencl:{}  {} ({})", number++, device.name,
                         why_unfit(device).value_or(device.is_gpu ? "a GPU" : "no GPU"));
  }
  throw failure("OpenCL finds no {} that can play; it has {}\n{}",
                choice.gpus_only ? "GPU" : fmt::format("device {}", choice.index),
                found.empty() ? "no devices at all" : "only these:" + found,
                advice(devices, platforms));
}

}  // namespace ttt::opencl
