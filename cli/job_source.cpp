#include "job_source.hpp"

#include <filesystem>

#include "analysis/interval.hpp"
#include "base/error.hpp"
#include "base/text.hpp"
#include "game/job.hpp"
#include "messages.hpp"

namespace ttt::cli {
namespace {

constexpr const char* default_file = "ttt1.txt";

bool states_job(const Options& options) { return options.seed || options.games || options.margin; }

Job stated_job(const Options& options) {
  if (!options.files.empty()) {
    throw bad_input(
        "--seed, --games and --margin stand in for a job file; give them or {}, not both",
        printable(options.files.front()));
  }
  if (options.games && options.margin) throw bad_input("give --games or --margin, not both");
  if (!options.seed) throw bad_input("the job has no seed; add one, such as --seed 42");
  const Game game(options.game);
  if (options.margin)
    return {*options.seed, games_for_margin(*options.margin, game->most_games), game};
  if (const auto games = options.games_of(game)) return {*options.seed, *games, game};
  throw bad_input("--seed needs --games or --margin, such as --games 1e6");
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
  return read_jobs(path, options.game, tell);
}

}  // namespace ttt::cli
