// The calls that play jobs and list games.

#include <memory>

#include "bindings.hpp"
#include "boards.hpp"
#include "interpreter.hpp"
#include "watcher.hpp"

namespace ttt::python {
namespace {

KeptEngine make_engine(int threads, const std::string& simd, const std::string& device) {
  const Call call;
  const WithoutGil released;
  return KeptEngine(Setup{threads, simd, device});
}

py::list play(const KeptEngine& engine, const Jobs& jobs, const std::optional<Path>& checkpoint,
              const py::object& progress) {
  constexpr std::uint64_t few_games = 1000;  // They take less time than a watching thread's start.
  const bool is_brief =
      jobs.size() == 1 && jobs[0].games <= few_games && !checkpoint && engine.is_on_cpu;
  // Each is made where Python will keep it, so that a million of them are never held twice.
  std::vector<std::unique_ptr<Result>> results;
  const auto keep = [&](Result result) {
    results.push_back(std::make_unique<Result>(std::move(result)));
  };
  watch_unless(is_brief, progress, [&](Control& control) {
    results.clear();
    if (checkpoint) control.checkpoint(*checkpoint);
    engine.play_each(jobs, keep, control);
  });
  py::list listed;
  for (std::unique_ptr<Result>& result : results) listed.append(py::cast(std::move(result)));
  return listed;
}

py::tuple list_games(const KeptEngine& engine, Job job, std::uint64_t first,
                     std::optional<Mark> only, const py::object& progress) {
  Buffer<std::uint64_t> indices;
  Buffer<std::int8_t> winners;
  Buffer<std::int16_t> cells;
  const std::uint64_t sure_games = only ? 0 : job.games;
  const auto take = [&](const Replays& games) {
    indices.items.reserve(sure_games);
    winners.items.reserve(sure_games);
    cells.items.reserve(sure_games * games.width);
    indices.items.insert(indices.items.end(), games.indices.begin(), games.indices.end());
    const Buffer<std::int8_t> signs = signs_of(games.winners);
    winners.items.insert(winners.items.end(), signs.items.begin(), signs.items.end());
    cells.items.insert(cells.items.end(), games.cells.begin(), games.cells.end());
  };
  job.games += first;
  watch(progress, [&](const Control& control) {
    engine.replay_each(job, {first, job.games}, only, take, control);
  });
  return py::make_tuple(std::move(indices), std::move(winners), std::move(cells));
}

// Marks each game's board with its first `moves` cells. The arrays' fields can be replaced, so
// nothing is taken on trust.
void make_moves(py::handle boards_array, py::handle cells_array, py::handle movers_array,
                py::handle moves_array) {
  const ArrayView boards_view(boards_array, PyBUF_WRITABLE);
  const ArrayView cells_view(cells_array, PyBUF_SIMPLE);
  const ArrayView movers_view(movers_array, PyBUF_SIMPLE);
  const ArrayView moves_view(moves_array, PyBUF_SIMPLE);
  const std::span boards = boards_view.items<std::int8_t>();
  const std::span cells = cells_view.items<const std::int16_t>();
  const std::span movers = movers_view.items<const std::int8_t>();
  const std::span moves = moves_view.items<const std::int16_t>();
  if (cells.size() != moves.size() * movers.size()) {
    throw py::value_error("`cells` must have a row for each game, and a column for each mover");
  }
  const std::size_t board_size = boards.size() / std::max<std::size_t>(moves.size(), 1);
  for (std::size_t game = 0; game < moves.size(); ++game) {
    std::int8_t* const board = &boards[game * board_size];
    const std::span played = cells.subspan(game * movers.size(), moves[game]);
    for (std::size_t move = 0; move < played.size(); ++move) {
      const auto cell = static_cast<std::uint16_t>(played[move]);
      if (cell >= board_size) break;  // As the padding is.
      board[cell] = movers[move];
    }
  }
}

std::optional<Chances> solve(const KeptEngine& engine, const Job& job) {
  std::optional<Chances> chances;
  watch(py::none(), [&](const Control& control) { chances = engine.exact(job.game, control); });
  return chances;
}

std::vector<RankedOpening> rank_moves(const KeptEngine& engine, const Job& job,
                                      const py::object& progress) {
  std::vector<RankedOpening> moves;
  watch(progress, [&](const Control& control) {
    moves = engine.ranked_openings(job.game, job.seed, job.games, control);
  });
  return moves;
}

py::bytes tabulate(const KeptEngine& engine, const std::vector<Result>& results) {
  std::string table;
  watch(py::none(),
        [&](const Control& control) { table = statistics_table(engine, results, control); });
  return table;
}

}  // namespace

void bind_engine(py::module_& module) {
  py::class_<KeptEngine>(module, "Engine")
      .def(py::init(&make_engine))
      .def("play", play)
      .def("games", list_games)
      .def("exact", solve)
      .def("statistics", tabulate)
      .def("openings", rank_moves);
  module.def("make_moves", make_moves);
}

}  // namespace ttt::python
