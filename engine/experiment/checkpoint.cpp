#include "experiment/checkpoint.hpp"

#include <map>
#include <tuple>
#include <utility>

#include "base/error.hpp"
#include "base/system/output.hpp"
#include "base/system/paths.hpp"
#include "game/description.hpp"
#include "store/document.hpp"

namespace ttt {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view way_out = "repeat its run, or name another checkpoint";

FilePath plain_file(FilePath path) {
  if (path.name().empty() || is_stream(path)) {
    throw bad_input("{}: a checkpoint must be a plain file, to be read again", path.name());
  }
  return path;
}

std::string part_text(std::optional<Shard> shard) {
  return shard ? "shard " + shard_text(*shard) : "a whole run";
}

}  // namespace

Checkpoint::Checkpoint(const FilePath& path, const JobList& jobs, const Control& control)
    : jobs_(jobs), control_(control), path_(plain_file(path)), lock_(path_) {
  for (std::size_t i = 0; i < jobs.size; ++i)
    version_ = std::max(version_, jobs.at(i).first.game->version);
}

double Checkpoint::resume() {
  std::deque<Started> started = read();
  tallies_.resize(jobs_.size);
  double games = 0;
  for (const Started& saved : started) games += static_cast<double>(saved.range.size());
  if (std::ranges::any_of(started, [&](const Started& saved) {
        return mismatch(saved, saved.index).has_value();
      })) {
    match_by_job(started);
  }
  resumed_games_.resize(jobs_.size);
  for (Started& saved : started) {
    resumed_games_[saved.index] = saved.range.size();
    tallies_[saved.index] = std::move(saved.tally);
  }

  check_lock();
  return games;
}

void Checkpoint::check_lock() const {
  const std::optional<FileError>& trouble = lock_.trouble();
  if (!trouble) return;
  if (lock_.has_file()) {
    return control_->on_note(
        fmt::format("warning: {}; see that no other run uses it", trouble->what()));
  }
  // In a folder that cannot be written, it serves only if nothing is left to play.
  for (std::size_t i = 0; i < jobs_.size; ++i) {
    if (tallies_[i].games() < jobs_.at(i).second.size()) throw FileError(*trouble);
  }
}

std::deque<Checkpoint::Started> Checkpoint::read() {
  std::deque<Started> started;
  if (std::error_code error; !fs::exists(path_.absolute(), error) && !error) return started;
  Input input(path_);
  std::size_t jobs = 0;
  bool has_same_jobs = true;
  const std::optional<Shard> shard =
      read_intact_document(input, [&](const Result& saved, Tally tally) {
        control_->throw_if_cancelled();
        has_same_jobs = has_same_jobs && jobs < jobs_.size && saved.job == jobs_.at(jobs).first;
        if (saved.range.size() > 0)
          started.push_back({jobs, saved.job, saved.range, std::move(tally)});
        ++jobs;
      });
  if (shard != control_->shard) {
    throw bad_input("{}: is for {}, and this is {}; {}", input.name(), part_text(shard),
                    part_text(control_->shard), way_out);
  }
  is_saved_ = (has_same_jobs && jobs == jobs_.size) || !lock_.has_file();
  return started;
}

// Says why the saved games are not the first ones of that job's range, unless they are.
std::optional<std::string> Checkpoint::mismatch(const Started& saved, std::size_t index) const {
  const std::size_t number = saved.index + 1;
  if (index >= jobs_.size || stream_key(saved.job) != stream_key(jobs_.at(index).first)) {
    return fmt::format(
        "is for other jobs: it has played {} of its job {} ({}), which this run lacks; {}",
        plural(saved.range.size(), "game"), number, describe(saved.job), way_out);
  }
  const auto [job, range] = jobs_.at(index);
  if (control_->shard && saved.job.games != job.games) {
    return fmt::format("its job {} has {} games, not {}, and another count moves every shard; {}",
                       number, saved.job.games, job.games, way_out);
  }
  if (saved.range.first != range.first) {
    return fmt::format("its job {} starts at game {}, not {}; {}", number, saved.range.first,
                       range.first, way_out);
  }
  if (saved.range.end <= range.end) return std::nullopt;
  return fmt::format("its job {} has played {} games, more than {}; ask for as many or more",
                     number, saved.range.size(), range.size());
}

// Gives each the index of the shortest free range that it is the start of. That leaves the longer
// ranges to those that need them.
void Checkpoint::match_by_job(std::deque<Started>& started) {
  const auto key_of = [&](const Job& job, Range range) {
    return std::tuple(stream_key(job), control_->shard ? job.games : 0, range.first, range.end);
  };
  std::multimap<decltype(key_of(Job(), {})), std::size_t> free;
  for (std::size_t i = 0; i < jobs_.size; ++i)
    free.emplace(key_of(jobs_.at(i).first, jobs_.at(i).second), i);
  for (Started& saved : started) {
    auto fitting = free.lower_bound(key_of(saved.job, saved.range));
    if (fitting == free.end() || mismatch(saved, fitting->second)) {
      // A free range of the same seed and game tells best what has changed.
      const auto twin = free.lower_bound({stream_key(saved.job), 0, 0, 0});
      throw bad_input("{}: {}", path_.name(),
                      mismatch(saved, twin == free.end() ? jobs_.size : twin->second).value_or(""));
    }
    saved.index = free.extract(fitting).mapped();
  }
}

const Tally& Checkpoint::add(const Task& task) {
  is_saved_ = is_saved_ && task.range.size() == 0;
  return tallies_[task.index].add(task.wins_by_move(), task.range.size());
}

bool Checkpoint::is_due() const {
  const double usual = std::max(30.0, 150 * seconds_to_save_);
  return since_save_.seconds() >= control_->seconds_between_saves.value_or(usual);
}

void Checkpoint::save() {
  if (is_saved_) return;
  const Stopwatch saving;
  try {
    Output output(path_);
    DocumentWriter writer(control_->shard, jobs_.size, version_);
    for (std::size_t i = 0; i < jobs_.size; ++i) {
      const auto [job, range] = jobs_.at(i);
      output.write(writer.job(result_of(job, range.first, tallies_[i])));
    }
    output.commit();
    is_saved_ = true;
    has_just_failed_ = false;
  } catch (const Error& error) {
    if (!std::exchange(has_just_failed_, true)) {
      if (!control_->on_failed_save) throw;
      control_->on_failed_save(error);
    }
  }
  seconds_to_save_ = saving.seconds();
  since_save_ = {};
}

}  // namespace ttt
