#pragma once

#include <cstddef>
#include <cstdint>

namespace ttt {

inline constexpr int most_threads = 4096;
inline constexpr std::size_t most_jobs = 10'000'000;
/// Of the stream, for one job. So no job has more games than this either.
inline constexpr std::uint64_t most_words = 1'000'000'000'000'000'000;

// The bytes that an engine may keep between calls, for each of its caches: 370 MB in all.
inline constexpr std::size_t solver_budget = 220'000'000;
inline constexpr std::size_t move_graph_budget = 100'000'000;
inline constexpr std::size_t kernel_budget = 30'000'000;
inline constexpr std::size_t chances_budget = 20'000'000;

}  // namespace ttt
