#pragma once

#include <filesystem>
#include <vector>

#include "ttt/results.hpp"

namespace ttt {

struct WholeRun {
  std::vector<Result> results;
  bool has_lengths = true;  ///< A CSV result has them only if it was written with its statistics.
};

/// As `merge_results`, but it also takes a single CSV result.
WholeRun read_whole_run(const std::vector<std::filesystem::path>& files);

}  // namespace ttt
