#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "ttt/game.hpp"

namespace ttt::cli {

inline constexpr std::string_view bench_format = "ttt-par bench";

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
  std::vector<std::pair<int, double>> rates;  ///< Games a second, by threads.
  double score = 0;
  int threads = 0;  ///< That the score was made with.
};

}  // namespace ttt::cli
