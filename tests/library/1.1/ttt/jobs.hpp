#pragma once

#include <filesystem>
#include <functional>
#include <string>

#include "ttt/game.hpp"

namespace ttt {

/// A job as one row of a job file states it: "seed", "games", and its game's attributes.
/// Throws `Error` at what that file would refuse.
[[gnu::visibility("default")]] Job parse_job(Attributes columns);

/// Reads a job file. `for_all` fills in what a row leaves open, and no row may contradict it.
/// `on_note` is told of what was passed over.
[[gnu::visibility("default")]] Jobs read_jobs(
    const std::filesystem::path& file, const Attributes& for_all = {},
    const std::function<void(const std::string&)>& on_note = {});

}  // namespace ttt
