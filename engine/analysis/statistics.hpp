#pragma once

#include <cstddef>
#include <optional>
#include <string_view>
#include <vector>

#include "analysis/exact.hpp"
#include "analysis/fit.hpp"
#include "analysis/interval.hpp"
#include "game/job.hpp"

namespace ttt {

/// What can be said of one job's tally. A figure that is undefined or unknown is absent.
struct Statistics {
  struct OfOutcome {
    std::optional<Estimate> estimate;
    std::optional<Ratio> exact;
    std::optional<double> z;
  };

  PerOutcome<OfOutcome> outcome;
  std::optional<Estimate> lead;  ///< X's share less O's.
  std::optional<Estimate> mean_length;
  std::optional<Ratio> exact_mean_length;
  std::optional<ChiSquare> length_test;
  std::string_view why_no_test;
  /// Another job that plays the same games, counted from 1.
  std::optional<std::size_t> shares_games_with;
};

class StatisticsCalculator {
 public:
  explicit StatisticsCalculator(const Jobs& jobs);

  [[nodiscard]] Statistics of(std::size_t job, const Tally& tally,
                              const std::optional<Chances>& exact) const;

 private:
  const Jobs& jobs_;
  std::vector<std::size_t> twin_;  // For each job: another with its games, or itself.
};

}  // namespace ttt
