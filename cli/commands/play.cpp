// The main job.

#include <algorithm>
#include <filesystem>
#include <utility>

#include "base/error.hpp"
#include "commands/commands.hpp"
#include "destination.hpp"
#include "messages.hpp"
#include "plots/charts.hpp"
#include "store/jobs/job_file.hpp"
#include "views/report.hpp"

namespace ttt::cli {
namespace {

constexpr const char* default_file = "ttt1.txt";

Job stated_job(const Options& options) {
  const Game game = options.stated_game();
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

// The checkpoint is saved by now, and a stalled reader gets only a moment.
void pass_on_finished_reports(Output& output) try {
  if (output.is_stream()) output.offer(0.2);
} catch (const std::exception&) {
  return;
}

// Plays the jobs, and reports each as it ends.
Status play_jobs(const Engine& engine, const Jobs& jobs, const Options& options,
                 Destination& destination, const Platform& platform,
                 std::vector<Result>& for_plot) {
  Output& output = destination.output;
  Report report(engine, jobs, options.shard, destination.format, options.stats);
  ProgressBar progress_bar(options.progress, platform.is_cluster);
  bool has_games_left = true;
  bool has_failed_to_save = false;
  // With all its games played, a run goes on to its end, or no number of runs might get there.
  const auto stop_if_due = [&] { has_games_left ? stop_if_told() : stop_if_signalled(); };

  Control control = progress_bar.control();
  if (options.shard) control.shard(*options.shard);
  if (options.checkpoint) control.checkpoint(*options.checkpoint, options.checkpoint_every);
  if (options.checkpoint) output.allow_backlog();  // So that playing and saving go on.
  control.on_progress([&](const Progress& progress) {
    if (output.is_stream()) output.offer();
    progress_bar.update(progress);
    has_games_left = progress.resumed + progress.played < progress.total;
    stop_if_due();
  });
  control.on_failed_save([&](const Error& error) {
    progress_bar.make_way();
    tell(fmt::format("warning: the checkpoint is not saved: {}", error.what()));
    has_failed_to_save = true;
  });
  const auto take = [&, shares_screen = output.may_reach_screen()](Result result) {
    if (shares_screen) progress_bar.make_way();
    output.write(report.next(result));
    if (options.plot) for_plot.push_back(std::move(result));
    // A chunk may end thousands of jobs, and their statistics may be slow.
    if (options.stats) stop_if_due();
  };

  try {
    engine.play_each(jobs, take, control);
    progress_bar.make_way();
    output.commit();
  } catch (const OutOfTime&) {
    pass_on_finished_reports(output);
    if (has_failed_to_save) throw failure("the time limit is reached, and saving has failed");
    throw;
  } catch (...) {
    pass_on_finished_reports(output);
    throw;
  }
  return has_failed_to_save ? Status::failed : Status::done;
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
  Destination destination(options, files);
  std::vector<Result> results;
  const Engine engine = platform.make_engine(options.setup());
  const Status status = play_jobs(engine, jobs, options, destination, platform, results);
  if (destination.picture) destination.picture->draw(result_chart(engine, results));
  return status;
}

}  // namespace ttt::cli
