#pragma once

#include <cstddef>
#include <optional>
#include <string>

#include "analysis/statistics.hpp"
#include "io/results/document.hpp"
#include "io/views/view.hpp"

namespace ttt {

/// The lab's report for one job: four lines and an empty one.
std::string lab_report(std::uint64_t seed, std::uint64_t games, const Counts& counts);

/// The main job's output. It comes job by job, so that each can appear as soon as it is finished.
class Report {
 public:
  Report(const Jobs& jobs, std::optional<Shard> shard, Format format, bool with_statistics);

  /// Whole lines for the next job.
  std::string next(const Tally& tally);

 private:
  [[nodiscard]] std::string as_text(const Tally& tally,
                                    const std::optional<Statistics>& stats) const;
  [[nodiscard]] std::string as_csv(const Tally& tally,
                                   const std::optional<Statistics>& stats) const;
  std::string as_json(const Tally& tally, const std::optional<Statistics>& stats);

  const Jobs& jobs_;
  std::optional<Shard> shard_;
  Format format_;
  std::optional<Statistician> statistician_;
  DocumentWriter document_;
  std::size_t job_ = 0;
};

}  // namespace ttt
