#include "run/work.hpp"

#include "game/variant.hpp"

#include <bit>

namespace ttt {
namespace {

Task task_of(const JobList::Entry& entry) {
  return {entry.first.game->start.view(), entry.first.seed, entry.second};
}

// Its tasks have the same rules and about as many games. All begin on the empty board, or none.
Series series_in(Range tasks, const JobList& jobs) {
  constexpr std::size_t longest = 1024;
  const JobList::Entry head = jobs.at(tasks.first);
  const Rules& rules = head.first.game->rules;
  const Task first = task_of(head);
  const auto kind_of = [cells = rules.shape.cells()](const Task& task) {
    return std::pair(task.has_moves() ? std::bit_width(task.range.size()) : 0,
                     task.start.empty_cells == cells);
  };
  Workload load{first.start, first.range.size()};
  for (; load.tasks < std::min<std::size_t>(tasks.size(), longest); ++load.tasks) {
    const JobList::Entry entry = jobs.at(tasks.first + load.tasks);
    const Rules& its_rules = entry.first.game->rules;
    const Task next = task_of(entry);
    if ((&its_rules != &rules && its_rules != rules) || kind_of(next) != kind_of(first)) break;
    if (next.start.marks != load.start.marks && !kind_of(first).second) load.start.marks = nullptr;
    load.start.empty_cells = std::max(load.start.empty_cells, next.start.empty_cells);
    load.fewest_empty_cells = std::min(load.fewest_empty_cells, next.start.empty_cells);
    load.games = std::max(load.games, next.range.size());
  }
  if (!first.has_moves()) load.games = 0;
  return {&rules, load, first.range};
}

// Neighbours that share a start share its copy too, so that kernels lay it out once.
void add_tasks(Range tasks, TaskList& list, const JobList& jobs) {
  const Board* original = nullptr;
  Start copy;
  for (std::size_t number = tasks.first; number < tasks.end; ++number) {
    const auto [job, range] = jobs.at(number);
    const Board& start = job.game->start;
    if (&start != original) copy = list.copy_of(start.view());
    original = &start;
    list.add(copy, job.seed, range, number);
  }
}

}  // namespace

Work work_of(const JobList& jobs, double games) {
  return {.tasks = {0, jobs.size},
          .games = games,
          .series = [&jobs](Range some) { return series_in(some, jobs); },
          .add_to = [&jobs](Range some, TaskList& list) { add_tasks(some, list, jobs); }};
}

}  // namespace ttt
