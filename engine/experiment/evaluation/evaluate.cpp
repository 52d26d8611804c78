// Judges boards in bulk, a batch at a time. Every board is checked before any is played. So that
// memory does not grow with their number, those beyond the first batch are read twice.

#include <algorithm>

#include "base/error.hpp"
#include "base/text.hpp"
#include "experiment/evaluation/start_batch.hpp"
#include "experiment/experiment.hpp"
#include "ttt/internal.hpp"

namespace ttt {
namespace {

void add_counts(const TaskList& list, std::span<Counts> counts) {
  const Turns& turns = list.rules().turns;
  const Outcome by_line_of_x = outcome_of(turns.winner_by_line_of(Mark::x));
  const Outcome by_line_of_o = outcome_of(turns.winner_by_line_of(Mark::o));
  list.for_each([&](const Task& task) {
    const std::uint64_t lines_of_x = task.lines[side_of(Mark::x)];
    const std::uint64_t lines_of_o = task.lines[side_of(Mark::o)];
    Counts& sum = counts[task.index];
    sum[by_line_of_x] += lines_of_x;
    sum[by_line_of_o] += lines_of_o;
    sum[drawn] += task.range.size() - lines_of_x - lines_of_o;
  });
}

}  // namespace

void evaluate_into(std::span<Counts> counts, const Engine& engine, const Game& empty,
                   const BoardReader& read, const Evaluation& how, const Control& control) {
  if (control->checkpoint || control->shard)
    throw bad_input("an evaluation has no `checkpoint` or `shard`");
  ThreadRunner& local = engine.runner().local();
  const std::size_t counts_each = how.each_move ? empty->rules.shape.cells() : 1;
  const BoardTasks boards(empty->rules, counts.size() / counts_each, read, how, local.kernel_cache);
  const std::size_t tasks = boards.all().end;
  const auto batch_from = [&](std::size_t first) {
    return StartBatch(boards, {first, std::min(first + StartBatch::most_tasks(boards), tasks)},
                      local.threads, control);
  };

  const StartBatch first = batch_from(0);
  Progress progress{.total = first.games()};
  for (std::size_t next = first.tasks().end; next < tasks; next += StartBatch::most_tasks(boards)) {
    progress.total += batch_from(next).games();
  }

  const auto play = [&](const StartBatch& batch) {
    const Work work{.tasks = batch.tasks(),
                    .games = batch.games(),
                    .counting = {boards.context.makers},
                    .series = [&](Range some) { return batch.series(some); },
                    .add_to = [&](Range some, TaskList& list) { batch.add_to(some, list); }};
    run_work(engine.runner(), work, control, progress,
             [&](const TaskList& list) { add_counts(list, counts); });
    progress.played += work.games;
    progress.settled = progress.played;
  };
  play(first);
  for (std::size_t next = first.tasks().end; next < tasks; next += StartBatch::most_tasks(boards)) {
    play(batch_from(next));
  }
}

std::vector<Counts> Engine::evaluate(const Attributes& game, std::span<const Mark> boards,
                                     const Evaluation& how, const Control& control) const {
  const Game empty = empty_game(game);
  const Size size = empty->rules.shape.size();
  if (boards.size() % size.cells() != 0)
    throw bad_input("{} are no whole number of {} boards", plural(boards.size(), "mark"),
                    size_text(size));
  const auto read = [&](std::size_t first, std::span<Mark> marks) {
    // With pointers, since g++ 12 copies between spans a byte at a time.
    std::copy_n(boards.data() + first * size.cells(), marks.size(), marks.data());
  };
  std::vector<Counts> counts(boards.size() / (how.each_move ? 1 : size.cells()));
  evaluate_into(counts, *this, empty, read, how, control);
  return counts;
}

std::vector<Counts> Engine::evaluate(const Attributes& game, std::size_t boards,
                                     const BoardReader& read, const Evaluation& how,
                                     const Control& control) const {
  const Game empty = empty_game(game);
  const std::size_t cells = empty->rules.shape.cells();
  const auto read_each = [&](std::size_t board, std::span<Mark> marks) {
    for (; !marks.empty(); marks = marks.subspan(cells)) read(board++, marks.first(cells));
  };
  std::vector<Counts> counts(boards * (how.each_move ? cells : 1));
  evaluate_into(counts, *this, empty, read_each, how, control);
  return counts;
}

}  // namespace ttt
