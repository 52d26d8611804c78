#include "experiment/experiment.hpp"

#include <set>
#include <utility>

#include "base/error.hpp"
#include "experiment/checkpoint.hpp"

namespace ttt {
namespace {

void check_task(const Task& task, const Control& control) {
  check_range(*task.job, task.range);
  if (control->shard) check_can_be_cut(*task.job, "split by `shard`");
  if (control->checkpoint) check_can_be_cut(*task.job, "resumed by `checkpoint`");
}

}  // namespace

void run_experiment(Runner& runner, const Work& work, const Control& control,
                    const std::function<void(Result)>& take) {
  Progress progress;
  for (std::size_t i = 0; i < work.tasks; ++i) {
    const Task task = work.task(i);
    check_task(task, control);
    progress.total += static_cast<double>(task.range.size());
  }
  if (work.tasks == 0) return;
  std::optional<Checkpoint> checkpoint;
  if (control->checkpoint) progress.resumed = checkpoint.emplace(work, control).resume();

  Tally current;  // Without a checkpoint, a million tallies would only take memory.
  const auto unplayed = [&](std::size_t i) {
    Task task = work.task(i);
    if (checkpoint) task.range.first += checkpoint->tally(i).games();
    return task;
  };
  const auto played = [&](std::size_t i, const Tally& tally, bool finished) {
    const bool is_whole = finished && !checkpoint && current == Tally();
    const Tally* sum = &tally;
    if (!is_whole) sum = &(checkpoint ? checkpoint->add(i, tally) : current += tally);
    if (!finished) return;
    const Task task = work.task(i);
    take(result_of(*task.job, task.range.first, *sum));
    current = {};
  };
  const auto tick = [&](double games) {
    progress.played = games;
    control->on_progress(progress);
    control->throw_if_cancelled();
    if (checkpoint && checkpoint->is_due()) checkpoint->save();
  };
  std::set<std::string> noted;
  const auto note = [&](const std::string& text) {
    if (noted.insert(text).second) control->on_note(text);
  };

  try {
    control->on_progress(progress);
    runner.run({work.tasks, unplayed, progress.total - progress.resumed}, {played, tick, note});
  } catch (...) {
    if (checkpoint) checkpoint->save();
    throw;
  }
  if (checkpoint) checkpoint->save();
}

Control::Control() : data_(std::make_shared<Data>()) {}

// Copies share their data until one of them is changed.
Control::Data& Control::own_data() { return *(data_ = std::make_shared<Data>(*data_)); }

Control& Control::on_progress(std::function<void(const Progress&)> callback) {
  own_data().on_progress = callback ? std::move(callback) : Data().on_progress;
  return *this;
}

Control& Control::cancel_if(std::function<bool()> is_cancelled) {
  own_data().is_cancelled = is_cancelled ? std::move(is_cancelled) : Data().is_cancelled;
  return *this;
}

Control& Control::checkpoint(std::filesystem::path file, std::optional<double> seconds) {
  own_data().checkpoint = std::move(file);
  data_->seconds_between_saves = seconds;
  return *this;
}

Control& Control::on_failed_save(std::function<void(const Error&)> callback) {
  own_data().on_failed_save = callback ? std::move(callback) : Data().on_failed_save;
  return *this;
}

Control& Control::on_note(std::function<void(const std::string&)> callback) {
  own_data().on_note = callback ? std::move(callback) : Data().on_note;
  return *this;
}

Control& Control::shard(Shard part) {
  own_data().shard = checked(part);
  return *this;
}

}  // namespace ttt
