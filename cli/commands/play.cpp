// The main job.

#include <algorithm>
#include <filesystem>

#include "base/error.hpp"
#include "commands/commands.hpp"
#include "destination.hpp"
#include "main_run.hpp"
#include "messages.hpp"
#include "plots/charts.hpp"
#include "store/jobs/job_file.hpp"

namespace ttt::cli {
namespace {

constexpr const char* default_file = "ttt1.txt";

Job stated_job(const Options& options) {
  const Game game(options.game);
  const std::optional<std::uint64_t> games = options.games_of(game);
  if (!options.seed) throw bad_input("the job has no seed; add one, such as --seed 42");
  if (!games) throw bad_input("--seed needs --games or --margin, such as --games 1e6");
  return {*options.seed, *games, game};
}

Jobs jobs_in_file(const std::string& path, const Options& options) {
  if (std::error_code error; path == default_file && !std::filesystem::exists(path, error)) {
    throw bad_input(
        "{}: there is none in this folder; write one with a seed and a number of games on each "
        "line, name another file, or try --seed 42 --games 1e6",
        path);
  }
  const std::optional<std::uint64_t> sized = options.games_of(Game());
  Jobs jobs = read_job_file(
      Input(path),
      {options.game, options.seed, sized, options.seed.has_value(), options.games.has_value()},
      tell);
  if (options.margin && std::ranges::count(jobs, sized, &Job::games) == 0)
    tell("every job has its own number of games, so --margin sizes none");
  return jobs;
}

void check_combination(const Options& options) {
  if ((options.checkpoint_every || options.time_limit) && !options.checkpoint) {
    throw bad_input("{} needs --checkpoint FILE",
                    options.time_limit ? "--time-limit" : "--checkpoint-every");
  }
  if (!options.shard) return;
  if (options.output_format() != Format::json) {
    throw bad_input("--shard writes JSON only; ttt-par merge joins the parts in any format");
  }
  if (options.stats || options.plot) {
    throw bad_input("{} does not apply to a shard; give it to ttt-par merge",
                    options.stats ? "--stats" : "--plot");
  }
}

}  // namespace

Status run_play(const Options& options, const Platform& platform) {
  check_combination(options);
  if (options.time_limit) set_time_limit(*options.time_limit);
  // With a job file, these three options fill in what it leaves open.
  const bool may_state_job = options.seed || options.games || options.margin;
  std::vector<std::string> files = options.files;
  if (files.empty() && !may_state_job) files = {default_file};
  const Jobs jobs = files.empty() ? Jobs{stated_job(options)} : jobs_in_file(files[0], options);
  Destination destination(options, files, {.has_results = true, .shard = options.shard});
  const Engine engine = platform.make_engine(options.setup());
  MainRun run(engine, jobs, options, destination, platform.is_cluster);
  const Status status = run.play();
  if (destination.picture) destination.picture->draw(result_chart(engine, run.results()));
  return status;
}

}  // namespace ttt::cli
