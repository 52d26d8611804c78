#pragma once

#include <string>
#include <vector>

#include "options.hpp"

// Where the main job's jobs come from: a file, or --seed with --games or --margin.
namespace ttt::cli {

/// The job file, or none if the options state the job.
std::vector<std::string> job_files(const Options& options);

/// Tells the user what it passes over in a file.
Jobs load_jobs(const Options& options);

}  // namespace ttt::cli
