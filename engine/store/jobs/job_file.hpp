#pragma once

#include <deque>
#include <functional>
#include <optional>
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

/// What stands in where a row leaves something open.
struct Defaults {
  Attributes game{};  ///< No row may contradict these.
  std::optional<std::uint64_t> seed{};
  std::optional<std::uint64_t> games{};
};

JobFile read_job_file(Input& input, const Defaults& defaults = {});
/// Also refuses a JSON document, and tells `on_note` of the notes.
Jobs read_jobs_with(const Defaults& defaults, const std::string& path,
                    const std::function<void(const std::string&)>& on_note);

struct CsvResult {
  std::deque<Result> results;
  bool has_lengths = false;
};

/// A job file that also says how its games ended.
CsvResult read_csv_result(Input& input);

}  // namespace ttt
