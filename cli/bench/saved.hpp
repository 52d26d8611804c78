#pragma once

#include <optional>
#include <string>
#include <vector>

#include "bench/benchmark.hpp"
#include "ttt/game.hpp"

namespace ttt::cli {

/// What a comparison needs of the JSON that bench has written, in any release.
struct SavedBenchmark {
  /// Throws unless the file is such a result.
  explicit SavedBenchmark(const std::string& path);

  /// Says why its score cannot stand beside the other's, unless it can.
  [[nodiscard]] std::optional<std::string> incomparable_with(const SavedBenchmark& other) const;

  std::string name;  ///< Its label, or else its file's.
  std::string processor;
  std::string simd;
  std::string version;
  Game game;
  bool checks_passed = false;
  std::vector<BenchRow> rows;
  BenchRow best;  ///< The one that makes the score.
  std::vector<std::string> doubts;
  std::vector<CpuSpeed> cpu_speeds;
};

}  // namespace ttt::cli
