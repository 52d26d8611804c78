#pragma once

#include <optional>
#include <string>

#include "base/error.hpp"
#include "base/number.hpp"
#include "base/text.hpp"

namespace ttt::opencl {

/// Which device is wanted.
struct Choice {
  bool gpus_only = false;
  std::uint64_t index = 0;  ///< Among the GPUs it counts round and round.
};

/// None for the CPU. For "gpu", the processes of one machine take its GPUs in turn.
inline std::optional<Choice> parse_choice(std::string_view text, int process = 0) {
  constexpr std::string_view numbered = "opencl:";
  const std::string name = lower_case(text);
  if (name.empty() || name == "cpu") return std::nullopt;
  if (name == "gpu") return Choice{true, static_cast<std::uint64_t>(process)};
  if (name.starts_with(numbered))
    return Choice{false, parse_whole(text.substr(numbered.size()), "`device`: the number")};
  throw bad_input("`device`: {} is unknown; choose from cpu, gpu and opencl:N", quote(text));
}

}  // namespace ttt::opencl
