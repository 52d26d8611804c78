#pragma once

#include <cstddef>
#include <cstdint>

namespace ttt {

inline constexpr int most_threads = 4096;
inline constexpr std::size_t most_jobs = 10'000'000;
/// Of the stream, for one job. So no job has more games than this either.
inline constexpr std::uint64_t most_words = 1'000'000'000'000'000'000;

}  // namespace ttt
