#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "ttt/game.hpp"

namespace ttt {

/// A job as one row of a job file states it: "seed", "games", and its variant's attributes. In
/// place of "games" it may have a "margin", such as "0.1%". Throws `Error` at what that file would
/// refuse.
[[gnu::visibility("default")]] Job parse_job(Attributes columns);

/// A job file's header and rows, already cut into cells.
struct JobTable {
  std::vector<std::string> columns{};
  std::vector<std::vector<std::string>> rows{};
  bool may_ignore_columns = true;  ///< If not, a name that means nothing is an error.
};

/// Reads a table as `read_jobs` reads a file. Its messages call the first row jobs[0].
[[gnu::visibility("default")]] Jobs parse_jobs(
    const JobTable& table, const Attributes& for_all = {},
    const std::function<void(const std::string&)>& on_note = {});

/// Reads a job file. `for_all` has what `parse_job` takes, and fills in what a row leaves open. No
/// row may contradict it, but a row's own count goes before a margin. `on_note` is told of what was
/// passed over.
[[gnu::visibility("default")]] Jobs read_jobs(
    const std::filesystem::path& file, const Attributes& for_all = {},
    const std::function<void(const std::string&)>& on_note = {});

}  // namespace ttt
