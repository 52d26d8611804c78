#pragma once

#include <cstdint>

namespace ttt::cli {

/// How the program ends, unless a signal ends it.
enum class Status : std::uint8_t { done = 0, failed = 1, bad_input = 2, out_of_time = 3 };

}  // namespace ttt::cli
