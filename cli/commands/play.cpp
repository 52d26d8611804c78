// The main job.

#include <algorithm>
#include <utility>

#include "base/error.hpp"
#include "commands/commands.hpp"
#include "destination.hpp"
#include "io/plots/charts.hpp"
#include "io/results/checkpoint.hpp"
#include "io/views/report.hpp"
#include "job_source.hpp"
#include "messages.hpp"
#include "signals.hpp"

namespace ttt::cli {
namespace {

constexpr double default_seconds_between_saves = 30;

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

void check_lab_jobs(const Jobs& jobs, const Options& options) {
  const auto is_lab = [](const Job& job) { return job.game->rng() == Rng::lab; };
  if ((options.shard || options.checkpoint) && std::ranges::any_of(jobs, is_lab)) {
    throw bad_input("{}: the lab generator is sequential, so its jobs cannot be {}; use --rng pcg",
                    options.shard ? "--shard" : "--checkpoint",
                    options.shard ? "split" : "resumed");
  }
}

// Plays what is left of a result, and reports each job as it ends.
class Run {
 public:
  Run(const Options& options, Result& result, Destination& destination)
      : options_(options),
        result_(result),
        output_(destination.output),
        shares_screen_(output_.may_reach_screen()),
        report_(result.jobs, result.shard, destination.format, options.stats) {
    if (options.checkpoint || options.plot) result.tallies.resize(result.jobs.size());
    if (options.checkpoint) checkpoint_.emplace(*options.checkpoint).resume(result);
  }

  Status play(const Platform& platform) {
    const Work work{result_.jobs.size(), [&](std::size_t job) { return task(job); }};
    Progress progress(options_.progress, {work.games(), games_so_far()}, platform.is_cluster());
    const std::unique_ptr<Runner> runner = platform.make_runner(options_.setup());
    const auto played = [&](std::size_t job, const Tally& tally, bool finished) {
      Tally& sum = keeps_tallies() ? result_.tallies[job] : current_;
      sum += tally;
      if (!finished) return;
      if (shares_screen_) progress.make_way();
      output_.write(report_.next(sum));
      current_ = {};
      // A chunk may end thousands of jobs, and their statistics may be slow.
      if (noted_signal()) flush_and_heed_signals();
    };
    const auto tick = [&](double games) {
      flush_and_heed_signals();
      if (is_save_due()) save(progress);
      progress.update(games);
    };

    const DeferredStop deferred;
    try {
      runner->run(work, {played, tick});
    } catch (...) {
      save(progress);
      throw;
    }
    save(progress);
    progress.make_way();
    output_.commit();
    return has_failed_to_save_ ? Status::failed : Status::done;
  }

 private:
  // Without a use for them, a million tallies would only take memory.
  [[nodiscard]] bool keeps_tallies() const { return !result_.tallies.empty(); }

  [[nodiscard]] Task task(std::size_t job) const {
    return {result_.jobs[job], keeps_tallies() ? result_.unplayed(job) : result_.part(job)};
  }

  [[nodiscard]] double games_so_far() const {
    double games = 0;
    for (const Tally& tally : result_.tallies) games += static_cast<double>(tally.games());
    return games;
  }

  // In this order, so that a stop loses no finished report.
  void flush_and_heed_signals() {
    if (output_.is_stream()) output_.flush();
    stop_if_signalled();
  }

  // Unless the user says how often, a checkpoint so large that it would cost 1% is saved less
  // often.
  [[nodiscard]] bool is_save_due() const {
    const double usual = std::max(default_seconds_between_saves, 150 * seconds_to_save_);
    return checkpoint_ && since_save_.seconds() >= options_.checkpoint_every.value_or(usual);
  }

  void save(Progress& progress) {
    if (!checkpoint_) return;
    const Stopwatch saving;
    try {
      checkpoint_->save(result_);
      has_just_failed_ = false;
    } catch (const Error& error) {
      progress.make_way();
      if (!has_just_failed_)
        tell(fmt::format("warning: the checkpoint is not saved: {}", error.what()));
      has_just_failed_ = has_failed_to_save_ = true;
    }
    seconds_to_save_ = saving.seconds();
    since_save_ = {};
  }

  const Options& options_;
  Result& result_;
  Output& output_;
  bool shares_screen_;
  Report report_;
  Tally current_;  // The unfinished job's, if tallies are not kept.
  std::optional<Checkpoint> checkpoint_;
  Stopwatch since_save_;
  double seconds_to_save_ = 0;
  bool has_just_failed_ = false;
  bool has_failed_to_save_ = false;
};

}  // namespace

Status run_play(const Options& options, const Platform& platform) {
  check_combination(options);
  Result result{.shard = options.shard, .jobs = load_jobs(options), .tallies = {}};
  check_lab_jobs(result.jobs, options);
  Destination destination(options, job_files(options));
  const Status status = Run(options, result, destination).play(platform);
  if (destination.picture) destination.picture->draw(result_chart(result));
  return status;
}

}  // namespace ttt::cli
