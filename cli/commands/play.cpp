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

// Plays the jobs, and reports each as it ends.
class Run {
 public:
  Run(const Engine& engine, const Jobs& jobs, const Options& options, Destination& destination,
      const Platform& platform, std::vector<Result>& for_plot)
      : engine_(engine),
        jobs_(jobs),
        options_(options),
        output_(destination.output),
        shares_screen_(output_.may_reach_screen()),
        report_(engine, jobs, options.shard, destination.format, options.stats),
        progress_bar_(options.progress, platform.is_cluster()),
        for_plot_(for_plot) {
    if (options.checkpoint) output_.allow_backlog();  // So that playing and saving go on.
  }

  Status play() {
    try {
      engine_.play_each(jobs_, [this](Result result) { take(std::move(result)); }, control());
      progress_bar_.make_way();
      output_.commit();
    } catch (const OutOfTime&) {
      pass_on_finished_reports();
      if (has_failed_to_save_) throw failure("the time limit is reached, and saving has failed");
      throw;
    } catch (...) {
      pass_on_finished_reports();
      throw;
    }
    return has_failed_to_save_ ? Status::failed : Status::done;
  }

 private:
  Control control() {
    Control control = progress_bar_.control();
    if (options_.shard) control.shard(*options_.shard);
    if (options_.checkpoint) control.checkpoint(*options_.checkpoint, options_.checkpoint_every);
    control.on_progress([this](const Progress& progress) {
      if (output_.is_stream()) output_.offer();
      progress_bar_.update(progress);
      has_games_left_ = progress.resumed + progress.played < progress.total;
      stop_if_due();
    });
    control.on_failed_save([this](const Error& error) {
      progress_bar_.make_way();
      tell(fmt::format("warning: the checkpoint is not saved: {}", error.what()));
      has_failed_to_save_ = true;
    });
    return control;
  }

  void take(Result result) {
    if (shares_screen_) progress_bar_.make_way();
    output_.write(report_.next(result));
    if (options_.plot) for_plot_.push_back(std::move(result));
    if (options_.stats)
      stop_if_due();  // A chunk may end thousands of jobs, and their statistics may be slow.
  }

  // With all its games played, a run goes on to its end, or no number of runs might get there.
  void stop_if_due() const { has_games_left_ ? stop_if_told() : stop_if_signalled(); }

  // The checkpoint is saved by now, and a stalled reader gets only a moment.
  void pass_on_finished_reports() try {
    if (output_.is_stream()) output_.offer(0.2);
  } catch (const std::exception&) {
    return;
  }

  const Engine& engine_;
  const Jobs& jobs_;
  const Options& options_;
  Output& output_;
  bool shares_screen_;
  Report report_;
  ProgressBar progress_bar_;
  std::vector<Result>& for_plot_;
  bool has_games_left_ = true;
  bool has_failed_to_save_ = false;
};

}  // namespace

Status run_play(const Options& options, const Platform& platform) {
  check_combination(options);
  if (options.time_limit) set_time_limit(*options.time_limit);
  const Jobs jobs = load_jobs(options);
  Destination destination(options, job_files(options));
  std::vector<Result> results;
  const Engine engine = platform.make_engine(options.setup());
  const Status status = Run(engine, jobs, options, destination, platform, results).play();
  if (destination.picture) destination.picture->draw(result_chart(engine, results));
  return status;
}

}  // namespace ttt::cli
