#pragma once

#include <deque>
#include <optional>
#include <vector>

#include "base/stopwatch.hpp"
#include "commands/commands.hpp"
#include "destination.hpp"
#include "views/report.hpp"

namespace ttt::cli {

/// Plays the main job, reports each job as it ends, and says what is saved if it has to stop.
class MainRun {
 public:
  MainRun(const Engine& engine, const Jobs& jobs, const Options& options, Destination& destination,
          bool is_cluster);

  Status play();
  /// Kept only if there is a picture to draw.
  [[nodiscard]] const std::vector<Result>& results() const { return results_; }

 private:
  Control control();
  void follow(const Progress& progress);
  bool has_had_its_chance();
  void take(Result result);
  [[nodiscard]] bool has_time_to_report() const;
  void report_next();
  void pass_on_finished_reports();
  void tell_what_is_saved(std::string_view cause);

  const Engine& engine_;
  const Jobs& jobs_;
  const Options& options_;
  OutputFile& file_;
  bool shares_screen_;
  Report report_;
  ProgressBar progress_bar_;
  Progress progress_;
  std::optional<Stopwatch> since_first_game_;  // Of the first job that is not finished.
  bool has_failed_to_save_ = false;
  std::deque<Result> unreported_;
  Stopwatch since_start_;
  double seconds_reporting_ = 0;
  std::vector<Result> results_;
};

}  // namespace ttt::cli
