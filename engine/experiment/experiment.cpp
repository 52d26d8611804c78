#include "experiment/experiment.hpp"

#include <set>
#include <utility>

#include "experiment/checkpoint.hpp"

namespace ttt {

void run_work(Runner& runner, const Work& work, const Control& control, Progress progress,
              const std::function<void(const TaskList&)>& played,
              const std::function<void()>& on_tick) {
  const auto tick = [&, before = progress.played](double games) {
    progress.played = before + games;
    control->on_progress(progress);
    control->throw_if_cancelled();
    on_tick();
  };
  std::set<std::string> noted;
  const auto note = [&](const std::string& text) {
    if (noted.insert(text).second) control->on_note(text);
  };
  const auto settle = [&](const TaskList& list) {
    played(list);
    progress.settled += list.games();
  };
  control->on_progress(progress);
  if (work.tasks.size() > 0) runner.run(work, {std::ref(settle), std::ref(tick), std::ref(note)});
}

void run_jobs(Runner& runner, const JobList& jobs, const Control& control,
              const std::function<void(Result)>& take) {
  Progress progress;
  for (std::size_t i = 0; i < jobs.size; ++i) {
    const auto [job, range] = jobs.at(i);
    check_range(job, range);
    if (control->shard) check_can_be_cut(job.game->rules, "split by `shard`");
    if (control->checkpoint) check_can_be_cut(job.game->rules, "resumed by `checkpoint`");
    progress.total += static_cast<double>(range.size());
  }
  if (jobs.size == 0) return;
  std::optional<Checkpoint> checkpoint;
  if (control->checkpoint) {
    checkpoint.emplace(*control->checkpoint, jobs, control);
    progress.resumed = checkpoint->resume();
  }

  const auto rest_of = [&](std::size_t i) {
    JobList::Entry entry = jobs.at(i);
    entry.second.first += checkpoint->resumed_games(i);
    return entry;
  };
  const JobList resumed{jobs.size, std::ref(rest_of)};
  const Work work = work_of(checkpoint ? resumed : jobs, progress.total - progress.resumed);
  Tally current;  // Without a checkpoint, a million tallies would only take memory.
  const auto count = [&](const Task& task) {
    const Tally& sum =
        checkpoint ? checkpoint->add(task) : current.add(task.wins_by_move(), task.range.size());
    const auto [job, range] = jobs.at(task.index);
    if (task.range.end < range.end) return;
    take(result_of(job, range.first, sum));
    current.clear();
  };
  const auto save_if_due = [&] {
    if (checkpoint && checkpoint->is_due()) checkpoint->save();
  };

  try {
    run_work(
        runner, work, control, progress, [&](const TaskList& list) { list.for_each(count); },
        save_if_due);
  } catch (...) {
    if (checkpoint) checkpoint->save();
    throw;
  }
  if (checkpoint) checkpoint->save();
}

}  // namespace ttt
