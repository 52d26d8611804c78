// Judges boards in bulk. Every board is checked before any is played, and memory does not grow with
// their number. So each is read twice: for the census, and then to make its tasks.

#include <algorithm>

#include "base/error.hpp"
#include "base/text.hpp"
#include "experiment/evaluation/census.hpp"
#include "experiment/evaluation/start_maker.hpp"
#include "experiment/experiment.hpp"
#include "ttt/internal.hpp"

namespace ttt {
namespace {

// All the tasks are one series. A single one is described exactly, and `room` then holds its marks.
Series series_of(const BoardTasks& boards, const Census& census, Range tasks,
                 std::vector<Mark>& room) {
  const std::uint64_t games = boards.how.games;
  Workload load{.start = {.empty_cells = census.most_empty_cells},
                .games = 0,
                .tasks = tasks.size(),
                .fewest_empty_cells = census.fewest_empty_cells};
  if (tasks.size() == 1) {
    room = look_at(boards, tasks, [&](Start start, std::size_t, std::size_t) {
      if (!start.is_over()) load = {start, games};
    });
  } else if (census.most_empty_cells > 0) {
    load.games = games;
  }
  return {&boards.rules, load, {0, games}};
}

void add_board_tasks(const BoardTasks& boards, Range tasks, TaskList& list) {
  // By value, so that the compiler can keep them in registers.
  const auto add = [&list, seeds = boards.seeds, games = boards.how.games](
                       Start start, std::size_t board, std::size_t index) {
    list.add(start, seeds.of(board), {0, games}, index);
  };
  StartMaker(boards).make(tasks, list.new_marks(tasks.size()).data(), add);
}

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
  const Census census = take_census(boards, local.threads, control);

  std::vector<Mark> room;
  const auto series = [&](Range tasks) { return series_of(boards, census, tasks, room); };
  const auto add_to = [&](Range tasks, TaskList& list) { add_board_tasks(boards, tasks, list); };
  const Work work{.tasks = boards.all(),
                  .games = static_cast<double>(census.starts) * static_cast<double>(how.games),
                  .counting = {boards.context.makers},
                  .series = std::ref(series),
                  .add_to = std::ref(add_to)};
  run_work(engine.runner(), work, control, {.total = work.games},
           [&](const TaskList& list) { add_counts(list, counts); });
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
