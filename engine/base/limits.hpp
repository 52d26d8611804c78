#pragma once

#include <cstddef>

namespace ttt {

inline constexpr int most_threads = 4096;
inline constexpr std::size_t most_jobs = 10'000'000;

}  // namespace ttt
