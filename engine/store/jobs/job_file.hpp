#pragma once

#include <deque>

#include "base/system/input.hpp"
#include "store/jobs/job_maker.hpp"
#include "ttt/results.hpp"

// Both readers check the whole file, and throw one error with a line for each of the first ten
// bad lines. docs/job-files.md has the rules.
namespace ttt {

/// `on_note` hears of what was passed over, also in a file that is refused.
Jobs read_job_file(Input&& input, const Defaults& defaults = {}, const OnNote& on_note = {});

/// Whether its first row is a job with a seed and a count, and not a result.
bool starts_as_job_file(Input&& input);

struct CsvResult {
  std::deque<Result> results;
  bool has_lengths = false;
};

/// A job file that also says how its games ended.
CsvResult read_csv_result(Input& input);

}  // namespace ttt
