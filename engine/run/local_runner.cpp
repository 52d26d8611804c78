#include "run/local_runner.hpp"

#include "base/error.hpp"
#include "base/number.hpp"
#include "base/text.hpp"
#include "run/opencl/device_runner.hpp"

namespace ttt {

std::optional<std::uint64_t> parse_device(std::string_view text) {
  constexpr std::string_view numbered = "opencl:";
  const std::string name = lower_case(text);
  if (name.empty() || name == "cpu") return std::nullopt;
  if (name.starts_with(numbered))
    return parse_whole(text.substr(numbered.size()), "`device`: the number");
  if (name == "gpu") return 0;
  throw bad_input("`device`: {} is unknown; choose from cpu, gpu and opencl:N", quote(text));
}

std::shared_ptr<Runner> make_local_runner(const Setup& setup, std::uint64_t process) {
  const auto threads = std::make_shared<ThreadRunner>(setup);
  const std::optional<std::uint64_t> number = parse_device(setup.device);
  if (!number) return threads;
  const bool is_gpu = lower_case(setup.device) == "gpu";
  return opencl::make_device_runner({is_gpu, is_gpu ? process : *number}, threads);
}

}  // namespace ttt
