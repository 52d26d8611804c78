#include "job_source.hpp"

#include <algorithm>
#include <filesystem>

#include "base/error.hpp"
#include "base/text.hpp"
#include "game/job.hpp"
#include "messages.hpp"
#include "store/jobs/job_file.hpp"

namespace ttt::cli {
namespace {

constexpr const char* default_file = "ttt1.txt";

// With a job file, these options fill in what it leaves open.
bool states_job(const Options& options) {
  return options.files.empty() && (options.seed || options.games || options.margin);
}

Job stated_job(const Options& options) {
  const Game game = options.stated_game();
  const std::optional<std::uint64_t> games = options.games_of(game);
  if (!options.seed) throw bad_input("the job has no seed; add one, such as --seed 42");
  if (!games) throw bad_input("--seed needs --games or --margin, such as --games 1e6");
  return {*options.seed, *games, game};
}

}  // namespace

std::vector<std::string> job_files(const Options& options) {
  if (states_job(options) || !options.files.empty()) return options.files;
  return {default_file};
}

Jobs load_jobs(const Options& options) {
  if (states_job(options)) return {stated_job(options)};
  const std::string path = job_files(options).front();
  if (std::error_code error; path == default_file && !std::filesystem::exists(path, error)) {
    throw bad_input(
        "{}: there is none in this folder; write one with a seed and a number of games on each "
        "line, name another file, or try --seed 42 --games 1e6",
        path);
  }
  const std::optional<std::uint64_t> sized = options.games_of(Game());
  Jobs jobs = read_jobs_with(
      {options.game, options.seed, sized, options.seed.has_value(), options.games.has_value()},
      path, tell);
  if (options.margin && std::ranges::count(jobs, sized, &Job::games) == 0)
    tell("every job has its own number of games, so --margin sizes none");
  return jobs;
}

}  // namespace ttt::cli
