// Judges boards in bulk, in memory that does not grow with their number. So each board is read
// twice: once to check it, and once to become a task, or with `each_move` one for each legal move.

#include <algorithm>
#include <cstring>

#include "base/error.hpp"
#include "base/text.hpp"
#include "experiment/board_seeds.hpp"
#include "experiment/experiment.hpp"
#include "run/pipeline.hpp"
#include "run/runner.hpp"
#include "ttt/internal.hpp"

namespace ttt {
namespace {

void clear(std::span<Mark> marks) { std::memset(marks.data(), 0, marks.size()); }

// The boards of an evaluation. Task number t is of board t / `slots`. With `each_move`, its slot
// is the cell to be marked, or with gravity the column, and may have no legal move.
struct Boards {
  const KernelSet& kernels;
  Target target;
  const BoardReader& read;
  const Evaluation& how;
  const BoardSeeds seeds;
  const Rules& rules = kernels.context().rules;
  const std::size_t cells = rules.board.cells();
  const std::size_t slots = !how.each_move ? 1 : cells / (rules.gravity ? rules.board.height : 1);
  const BoardScreen* const screen =
      target.count_empty_cells != nullptr ? kernels.screen() : nullptr;
  // Unless the empty board allows these jobs, each start has to be asked.
  const bool may_be_refused =
      how.games > rules.most_games(rules.board.cells()) || rules.rng != Rules().rng ||
      (rules.have(Aim::best) && !kernels.context().shares_solver());
};

// Makes the starts of some tasks, on one thread.
class StartMaker {
 public:
  explicit StartMaker(const Boards& boards) : boards_(boards) {}

  // `room` has empty cells for a board of each task, and padding. `visit` is called with each
  // start, the number of its board, and its place in the result.
  template <class Visit>
  void make(Range tasks, Mark* room, const Visit& visit) {
    std::size_t board = tasks.first / boards_.slots;
    const auto add = [&](Start start, std::size_t index) {
      if (boards_.may_be_refused) check_job_from(start, board);
      visit(start, board, index);
    };
    try {
      if (!boards_.how.each_move) return add_boards(board, tasks.end, room, add);
      for (; board * boards_.slots < tasks.end; ++board) add_moves(board, tasks, room, add);
    } catch (const Error& error) {
      throw Error(error.kind(), fmt::format("boards[{}]: {}", board, error.what()));
    }
  }

 private:
  template <class Add>
  void add_boards(std::size_t& board, std::size_t end, Mark* marks, const Add& add) {
    const std::size_t cells = boards_.cells;
    std::array<int, 128> counts;
    while (board < end) {
      const std::span empty_cells = std::span(counts).first(std::min(counts.size(), end - board));
      const bool is_read = read_and_screen(board, marks, empty_cells);
      for (const int empty : empty_cells) {
        if (empty > 0) [[likely]] {
          add(Start{marks, empty, (cells - empty) % 2 == 0 ? Mark::x : Mark::o}, board);
        } else {
          if (!is_read) boards_.read(board, {marks, cells});
          add(judged({marks, cells}).view_at(marks), board);
        }
        marks += cells;
        ++board;
      }
    }
  }

  // A count is 0 where `Board` has to judge. False if the boards have to be read one by one, to
  // find the first bad one.
  bool read_and_screen(std::size_t first, Mark* marks, std::span<int> empty_cells) const {
    const std::span room(marks, empty_cells.size() * boards_.cells);
    std::ranges::fill(empty_cells, 0);
    try {
      boards_.read(first, room);
    } catch (const Error&) {
      clear(room);
      return false;
    }
    if (boards_.screen != nullptr)
      boards_.target.count_empty_cells(*boards_.screen, marks, empty_cells);
    return true;
  }

  template <class Add>
  void add_moves(std::size_t board, Range tasks, Mark*& room, const Add& add) {
    const std::span marks(room, boards_.cells);
    boards_.read(board, marks);
    const Board& before = judged(marks);
    clear(marks);
    const std::uint64_t first = board * boards_.slots;
    const std::uint64_t end = before.is_over() ? 0 : std::min(tasks.end, first + boards_.slots);
    for (std::uint64_t task = std::max(tasks.first, first); task < end; ++task) {
      for (std::size_t cell = task - first; cell < boards_.cells; cell += boards_.slots) {
        if (!before.is_legal(static_cast<int>(cell))) continue;
        add(before.view_after(static_cast<int>(cell), std::exchange(room, room + boards_.cells)),
            board * boards_.cells + cell);
      }
    }
  }

  const Board& judged(std::span<const Mark> marks) {
    if (!board_) board_ = boards_.kernels.context().empty;
    board_->set_marks(marks);
    return *board_;
  }

  [[gnu::noinline]] void check_job_from(Start start, std::size_t board) const {
    check_job({boards_.seeds.of(board), boards_.how.games,
               game_from(boards_.rules, boards_.kernels.context().board_of(start))});
  }

  const Boards& boards_;
  std::optional<Board> board_;  // It keeps its memory from one board to the next.
};

// As `StartMaker::make`. The starts last as long as the room that is returned.
template <class Visit>
std::vector<Mark> look_at(const Boards& boards, Range tasks, const Visit& visit) {
  std::vector<Mark> room =
      empty_marks(tasks.size() * boards.cells + TaskList::padding(boards.rules));
  StartMaker(boards).make(tasks, room.data(), visit);
  return room;
}

// What the check finds in some tasks.
struct Census {
  Range tasks;
  std::size_t starts = 0;
  int fewest_empty_cells = INT_MAX;  // Of the open ones,
  int most_empty_cells = 0;          // and so is this.
  std::exception_ptr fault{};
};

// On all threads. It throws at the first bad board.
Census check(const Boards& boards, Range tasks, Threads& threads, const Control& control) {
  const std::size_t at_once = 1 + 100'000 / (boards.cells + 20);
  Census all{tasks};
  const auto cut = [&] {
    const std::uint64_t end = std::min(tasks.first + at_once, tasks.end);
    return Census{{std::exchange(tasks.first, end), end}};
  };
  const auto count = [&](Census& some) {
    try {
      look_at(boards, some.tasks, [&](Start start, std::size_t, std::size_t) {
        ++some.starts;
        if (start.is_over()) return;
        some.fewest_empty_cells = std::min(some.fewest_empty_cells, start.empty_cells);
        some.most_empty_cells = std::max(some.most_empty_cells, start.empty_cells);
      });
    } catch (const Error&) {  // An earlier one may still be found.
      some.fault = std::current_exception();
    }
  };
  const auto add = [&](const Census& some) {
    if (some.fault) std::rethrow_exception(some.fault);
    all.starts += some.starts;
    all.fewest_empty_cells = std::min(all.fewest_empty_cells, some.fewest_empty_cells);
    all.most_empty_cells = std::max(all.most_empty_cells, some.most_empty_cells);
    control->throw_if_cancelled();
  };
  Pipeline(threads).run(cut, [&] { return tasks.size() == 0; }, count, add);
  return all;
}

}  // namespace

void evaluate_into(std::span<Counts> counts, const Engine& engine, const Game& empty,
                   const BoardReader& read, const Evaluation& how, const Control& control) {
  if (control->checkpoint || control->shard)
    throw bad_input("an evaluation has no `checkpoint` or `shard`");
  ThreadRunner& local = engine.runner().local();
  const auto kernels = local.kernel_cache.of(empty->rules(), 0);
  const std::size_t boards = counts.size() / (how.each_move ? empty->rules().board.cells() : 1);
  const Boards all{*kernels, local.kernel_cache.target(), read, how, BoardSeeds(how, boards)};
  const Census census = check(all, {0, boards * all.slots}, local.threads, control);

  std::vector<Mark> room;
  const auto series = [&](Range tasks) {
    const std::uint64_t games = census.most_empty_cells > 0 ? how.games : 0;
    Workload load{
        {.empty_cells = census.most_empty_cells}, games, tasks.size(), census.fewest_empty_cells};
    if (tasks.size() > 1) return Series{&all.rules, load, {0, how.games}};
    load.games = 0;
    room = look_at(all, tasks, [&](Start start, std::size_t, std::size_t) {
      if (!start.is_over()) load = {start, how.games};
    });
    return Series{&all.rules, load, {0, how.games}};
  };
  const auto add_to = [&](Range tasks, TaskList& list) {
    StartMaker(all).make(tasks, list.new_marks(tasks.size()).data(),
                         [&list, seeds = all.seeds, games = how.games](
                             Start start, std::size_t board, std::size_t index) {
                           list.add(start, seeds.of(board), {0, games}, index);
                         });
  };
  const auto count = [&](const Task& task) {
    Counts& sum = counts[task.index];
    const std::size_t x_wins_at = task.start.mover == Mark::x ? 1 : 0;
    sum[x_win] += task.wins[x_wins_at];
    sum[o_win] += task.wins[1 - x_wins_at];
    sum[drawn] += task.range.size() - task.wins[0] - task.wins[1];
  };
  const double games = static_cast<double>(census.starts) * static_cast<double>(how.games);
  run_work(engine.runner(),
           {census.tasks, games, Counting::by_winner, std::ref(series), std::ref(add_to)}, control,
           {.total = games}, [&](const TaskList& list) { list.for_each(count); });
}

std::vector<Counts> Engine::evaluate(const Attributes& game, std::span<const Mark> boards,
                                     const Evaluation& how, const Control& control) const {
  const Game empty = empty_game(game);
  const Size size = empty->rules().board;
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
  const std::size_t cells = empty->rules().board.cells();
  const auto read_each = [&](std::size_t board, std::span<Mark> marks) {
    for (; !marks.empty(); marks = marks.subspan(cells)) read(board++, marks.first(cells));
  };
  std::vector<Counts> counts(boards * (how.each_move ? cells : 1));
  evaluate_into(counts, *this, empty, read_each, how, control);
  return counts;
}

}  // namespace ttt
