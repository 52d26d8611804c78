#pragma once

#include <deque>
#include <string>
#include <vector>

#include "base/system/input.hpp"
#include "ttt/results.hpp"

// Both readers check the whole file, and throw one error with a line for each of the first ten
// bad lines. docs/job-files.md has the rules.
namespace ttt {

struct JobFile {
  Jobs jobs;
  std::vector<std::string> notes;  ///< What was passed over.
};

/// `for_all` fills in what a row leaves open, and no row may contradict it.
JobFile read_job_file(Input& input, const Attributes& for_all = {});

struct CsvResult {
  std::deque<Result> results;
  bool has_lengths = false;
};

/// A job file that also says how its games ended.
CsvResult read_csv_result(Input& input);

}  // namespace ttt
