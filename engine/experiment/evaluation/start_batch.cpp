#include "experiment/evaluation/start_batch.hpp"

#include <algorithm>
#include <exception>

#include "run/pipeline.hpp"

namespace ttt {

void StartBatch::Census::add(const StartEntry& entry) {
  if (!entry.exists) return;
  ++starts;
  if (entry.start_at(nullptr).is_over()) return;
  fewest_empty_cells = std::min<int>(fewest_empty_cells, entry.empty_cells);
  most_empty_cells = std::max<int>(most_empty_cells, entry.empty_cells);
}

void StartBatch::Census::add(const Census& other) {
  starts += other.starts;
  fewest_empty_cells = std::min(fewest_empty_cells, other.fewest_empty_cells);
  most_empty_cells = std::max(most_empty_cells, other.most_empty_cells);
}

StartBatch::StartBatch(const BoardTasks& boards, Range tasks, Threads& threads,
                       const Control& control)
    : boards_(boards),
      tasks_(tasks),
      marks_(empty_marks(tasks.size() * boards.cells)),
      entries_(tasks.size()) {
  struct Stretch {
    Range tasks;
    Census census{};
    std::exception_ptr fault{};  // It waits its turn, since an earlier one may still be found.
  };
  const std::size_t tasks_each = 1 + 100'000 / (boards.cells + 20);
  Range rest = tasks;

  const auto cut = [&] {
    const Range some{rest.first, std::min(rest.first + tasks_each, rest.end)};
    rest.first = some.end;
    return Stretch{some};
  };
  const auto read_stretch = [&](Stretch& some) {
    try {
      some.census = read(some.tasks);
    } catch (const Error&) {
      some.fault = std::current_exception();
    }
  };
  const auto add = [&](const Stretch& some) {
    if (some.fault) std::rethrow_exception(some.fault);
    census_.add(some.census);
    control->throw_if_cancelled();
  };
  Pipeline(threads).run(cut, [&] { return rest.size() == 0; }, read_stretch, add);
}

StartBatch::Census StartBatch::read(Range some) {
  const std::size_t first = some.first - tasks_.first;
  const std::span entries = std::span(entries_).subspan(first, some.size());
  StartReader(boards_).read(
      some, std::span(marks_).subspan(first * boards_.cells, some.size() * boards_.cells), entries);
  Census census;
  for (const StartEntry& entry : entries) census.add(entry);
  return census;
}

// All the tasks are one series.
Series StartBatch::series(Range some) const {
  const std::uint64_t games = boards_.how.games;
  Workload load{.start = {.empty_cells = census_.most_empty_cells},
                .games = census_.most_empty_cells > 0 ? games : 0,
                .tasks = some.size(),
                .fewest_empty_cells = census_.fewest_empty_cells};
  if (some.size() == 1) {
    const Start start = entries_[some.first - tasks_.first].start_at(marks_of(some.first));
    load = {start, start.is_over() ? 0 : games};
  }
  return {&boards_.rules, load, {0, games}};
}

void StartBatch::add_to(Range some, TaskList& list) const {
  // Copies, so that the compiler can keep them in registers.
  const BoardSeeds seeds = boards_.seeds;
  const Range games{0, boards_.how.games};
  const std::size_t cells = boards_.cells;
  const std::size_t slots = boards_.slots;
  const std::size_t places_each = boards_.how.each_move ? cells : 1;

  Mark* marks = list.new_marks(some.size()).data();
  std::copy_n(marks_of(some.first), some.size() * cells, marks);
  std::size_t board = some.first / slots;
  std::size_t slot = some.first % slots;
  for (const StartEntry& entry :
       std::span(entries_).subspan(some.first - tasks_.first, some.size())) {
    if (entry.exists)
      list.add(entry.start_at(marks), seeds.of(board), games, board * places_each + entry.cell);
    marks += cells;
    if (++slot < slots) continue;
    slot = 0;
    ++board;
  }
}

}  // namespace ttt
