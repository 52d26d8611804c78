#include "main_run.hpp"

#include <csignal>
#include <utility>

#include "base/error.hpp"
#include "base/text.hpp"
#include "messages.hpp"
#include "signals.hpp"

namespace ttt::cli {

MainRun::MainRun(const Engine& engine, const Jobs& jobs, const Options& options,
                 Destination& destination, bool is_cluster)
    : engine_(engine),
      jobs_(jobs),
      options_(options),
      file_(destination.file),
      shares_screen_(file_.output().may_reach_screen()),
      report_(engine, jobs, options.shard, destination.format, options.stats),
      progress_bar_(options.progress, is_cluster) {
  if (options.checkpoint) file_.output().allow_backlog();  // So that playing and saving go on.
}

Status MainRun::play() try {
  engine_.play_each(jobs_, std::bind_front(&MainRun::take, this), control());
  // With all its games played, a run goes on to its end, or no number of runs might get there.
  while (!unreported_.empty()) {
    report_next();
    stop_if_signalled();
  }
  progress_bar_.make_way();
  file_.commit();
  progress_bar_.finish();
  return has_failed_to_save_ ? Status::failed : Status::done;
} catch (const OutOfTime&) {
  pass_on_finished_reports();
  if (has_failed_to_save_) throw failure("the time limit is reached, and saving has failed");
  tell_what_is_saved("the time limit is reached");
  throw;
} catch (const Stopped& stopped) {
  pass_on_finished_reports();
  if (stopped.signal != SIGPIPE) tell_what_is_saved("the run is stopped");
  throw;
} catch (...) {
  pass_on_finished_reports();
  throw;
}

Control MainRun::control() {
  Control control = progress_bar_.control();
  if (options_.shard) control.shard(*options_.shard);
  if (options_.checkpoint) control.checkpoint(*options_.checkpoint, options_.checkpoint_every);
  control.on_progress(std::bind_front(&MainRun::follow, this));
  control.on_failed_save([this](const Error& error) {
    progress_bar_.make_way();
    tell(fmt::format("warning: the checkpoint is not saved: {}", error.what()));
    has_failed_to_save_ = true;
  });
  return control;
}

void MainRun::follow(const Progress& progress) {
  progress_ = progress;
  while (!unreported_.empty() && has_time_to_report()) report_next();
  if (file_.output().is_stream()) file_.output().offer();
  progress_bar_.update(progress);
  const bool has_games_left = progress.resumed + progress.played < progress.total;
  if (has_games_left && has_had_its_chance()) stop_if_told();
}

// Every run should advance, however long its checkpoint and its finished jobs have taken. But one
// whose device hangs never will.
bool MainRun::has_had_its_chance() {
  constexpr double seconds_of_patience = 5;
  if (progress_.settled > 0) return true;
  if (!since_first_game_) since_first_game_.emplace();
  return since_first_game_->seconds() > seconds_of_patience;
}

void MainRun::take(Result result) {
  since_first_game_.reset();
  unreported_.push_back(std::move(result));
  if (has_time_to_report()) report_next();
}

// Statistics may take longer than the games, and no checkpoint keeps them. So they get only a share
// of the time of a run that may have to be resumed, and the rest of them wait for its end.
bool MainRun::has_time_to_report() const {
  constexpr double share = 0.1;
  const bool may_be_wasted = options_.stats && options_.checkpoint;
  return !may_be_wasted || seconds_reporting_ <= share * since_start_.seconds();
}

void MainRun::report_next() {
  const double start = options_.stats ? since_start_.seconds() : 0;
  if (shares_screen_) progress_bar_.make_way();
  file_.output().write(report_.next(unreported_.front()));
  if (options_.plot) results_.push_back(std::move(unreported_.front()));
  unreported_.pop_front();
  if (options_.stats) seconds_reporting_ += since_start_.seconds() - start;
  // A chunk may end thousands of jobs, and a signal should not wait for all their statistics.
  if (options_.stats && !options_.checkpoint) stop_if_signalled();
}

// The checkpoint is saved by now, and a stalled reader gets only a moment.
void MainRun::pass_on_finished_reports() try {
  if (file_.output().is_stream()) file_.output().offer(0.2);
} catch (const std::exception&) {
  return;
}

void MainRun::tell_what_is_saved(std::string_view cause) {
  progress_bar_.finish();
  if (!options_.checkpoint) {
    return tell(fmt::format("{}, and nothing is saved; a run with --checkpoint FILE can be resumed",
                            cause));
  }
  const std::string file = printable(*options_.checkpoint);
  if (has_failed_to_save_) {
    return tell(fmt::format("{}; {} holds only the games of its last good save", cause, file));
  }
  tell(fmt::format("{}, and {} of {} games are saved in {}; repeat the command to go on", cause,
                   rounded_count(progress_.resumed + progress_.settled),
                   rounded_count(progress_.total), file));
}

}  // namespace ttt::cli
