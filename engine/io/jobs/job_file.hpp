#pragma once

#include <deque>
#include <string>
#include <vector>

#include "io/files/input.hpp"
#include "io/results/entry.hpp"
#include "play/job.hpp"

// Both readers check the whole file, and throw one error with a line for each of the first ten
// bad lines. docs/job-files.md has the rules.
namespace ttt {

struct JobFile {
  Jobs jobs;
  std::vector<std::string> notes;  ///< What was passed over.
};

/// `options` fill in what a row leaves open, and no row may contradict them.
JobFile read_job_file(Input& input, const GameChoice& options = {});

/// A job file that also says how its games ended.
std::deque<Entry> read_csv_result(Input& input);

}  // namespace ttt
