// The main job.

#include <utility>

#include "base/error.hpp"
#include "commands/commands.hpp"
#include "destination.hpp"
#include "job_source.hpp"
#include "messages.hpp"
#include "plots/charts.hpp"
#include "views/report.hpp"

namespace ttt::cli {
namespace {

void check_combination(const Options& options) {
  if (options.checkpoint_every && !options.checkpoint) {
    throw bad_input("--checkpoint-every needs --checkpoint FILE");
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

// Reports each job as it ends. Returns the results if a plot needs them.
std::vector<Result> play(const Jobs& jobs, const Options& options, const Platform& platform,
                         Destination& destination, Status& status) {
  Output& output = destination.output;
  const bool shares_screen = output.may_reach_screen();
  Report report(jobs, options.shard, destination.format, options.stats);
  Meter meter(options.progress, platform.is_cluster());

  Control control;
  if (options.shard) control.shard(*options.shard);
  if (options.checkpoint) control.checkpoint(*options.checkpoint, options.checkpoint_every);
  const auto update = [&](const Progress& progress) {
    if (output.is_stream()) output.flush();  // First, so that a stop loses no finished report.
    meter.update(progress);
  };
  control.on_progress(update);
  control.on_failed_save([&](const Error& error) {
    meter.make_way();
    tell(fmt::format("warning: the checkpoint is not saved: {}", error.what()));
    status = Status::failed;
  });

  std::vector<Result> results;
  const auto take = [&](Result result) {
    if (shares_screen) meter.make_way();
    output.write(report.next(result));
    if (options.plot) results.push_back(std::move(result));
    // A chunk may end thousands of jobs, and their statistics may be slow.
    if (noted_signal()) update({});
  };
  platform.make_engine(options.setup()).play_each(jobs, take, control);
  meter.make_way();
  output.commit();
  return results;
}

}  // namespace

Status run_play(const Options& options, const Platform& platform) {
  check_combination(options);
  const Jobs jobs = load_jobs(options);
  Destination destination(options, job_files(options));
  Status status = Status::done;
  const std::vector<Result> results = play(jobs, options, platform, destination, status);
  if (destination.picture) destination.picture->draw(result_chart(results));
  return status;
}

}  // namespace ttt::cli
