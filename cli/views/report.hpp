#pragma once

#include <cstddef>
#include <optional>
#include <string>

#include "analysis/statistics.hpp"
#include "store/document.hpp"
#include "ttt/engine.hpp"
#include "views/view.hpp"

namespace ttt::cli {

/// The main job's output. It comes job by job, so that each can appear as soon as it is finished.
class Report {
 public:
  Report(Engine engine, const Jobs& jobs, std::optional<Shard> shard, Format format,
         bool with_statistics);

  /// Whole lines for the next job.
  std::string next(const Result& result);

 private:
  Engine engine_;  // For exact chances.
  Format format_;
  int version_;
  std::optional<StatisticsCalculator> calculator_;
  DocumentWriter document_;
  std::size_t jobs_done_ = 0;
};

}  // namespace ttt::cli
