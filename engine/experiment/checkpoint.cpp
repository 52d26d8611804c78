#include "experiment/checkpoint.hpp"

#include <utility>

#include "base/error.hpp"
#include "base/system/output.hpp"
#include "base/system/paths.hpp"
#include "store/document.hpp"

namespace ttt {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view way_out = "repeat its run, or name another checkpoint";

std::string plain_file(const std::string& path) {
  std::error_code error;
  if (path.empty() || path == "-" || descriptor_named(path) ||
      (fs::exists(path, error) && !fs::is_regular_file(path, error))) {
    throw bad_input("{}: a checkpoint must be a plain file, to be read again", printable(path));
  }
  return path;
}

std::string part_text(std::optional<Shard> shard) {
  return shard ? "shard " + shard_text(*shard) : "a whole run";
}

void check_continues(std::size_t number, const Result& saved, const Task& task, bool is_shard) {
  if (stream_key(saved.job) != stream_key(*task.job)) {
    throw bad_input("is for other jobs: its job {} is ({}), not ({}); {}", number,
                    describe(saved.job), describe(*task.job), way_out);
  }
  if (is_shard && saved.job.games != task.job->games) {
    throw bad_input("its job {} has {} games, not {}, and another count moves every shard; {}",
                    number, saved.job.games, task.job->games, way_out);
  }
  if (saved.range.first != task.range.first) {
    throw bad_input("its job {} starts at game {}, not {}; {}", number, saved.range.first,
                    task.range.first, way_out);
  }
  if (saved.range.end > task.range.end) {
    throw bad_input("its job {} has played {} games, more than {}; ask for as many or more", number,
                    saved.range.size(), task.range.size());
  }
}

}  // namespace

Checkpoint::Checkpoint(const Work& work, const Control& control)
    : work_(work),
      control_(control),
      path_(plain_file(control->checkpoint.value_or(""))),
      lock_(path_) {}

double Checkpoint::resume(const std::function<void()>& heed) {
  double games = 0;
  if (std::error_code error; fs::exists(path_, error) || error) {
    Input input(path_);
    std::deque<Result> saved;
    const std::optional<Shard> shard =
        read_intact_document(input, [&](const Result& result, Tally tally) {
          heed();
          games += static_cast<double>(tally.games());
          saved.push_back({result.job, result.range});
          tallies_.push_back(std::move(tally));
        });
    at_place(input.name(), [&] {
      if (shard != control_->shard) {
        throw bad_input("is for {}, and this is {}; {}", part_text(shard),
                        part_text(control_->shard), way_out);
      }
      if (saved.size() > work_.tasks) {
        throw bad_input("is for other jobs: it holds {}, and this run has {}; {}", saved.size(),
                        work_.tasks, way_out);
      }
      for (std::size_t i = 0; i < saved.size(); ++i)
        check_continues(i + 1, saved[i], work_.task(i), shard.has_value());
    });
  }
  tallies_.resize(work_.tasks);
  return games;
}

bool Checkpoint::is_due() const {
  const double usual = std::max(30.0, 150 * seconds_to_save_);
  return since_save_.seconds() >= control_->seconds_between_saves.value_or(usual);
}

void Checkpoint::save() {
  const Stopwatch saving;
  try {
    Output output(path_);
    DocumentWriter writer(control_->shard, work_.tasks);
    for (std::size_t i = 0; i < work_.tasks; ++i) {
      const auto [job, range] = work_.task(i);
      output.write(writer.job(result_of(*job, range.first, tallies_[i])));
    }
    output.commit();
    has_just_failed_ = false;
  } catch (const Error& error) {
    if (!std::exchange(has_just_failed_, true)) control_->on_failed_save(error);
  }
  seconds_to_save_ = saving.seconds();
  since_save_ = {};
}

}  // namespace ttt
