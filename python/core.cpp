// The public library, bound as ttt_par._core. ttt_par/_core.pyi has its types.

#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include <cstring>

#include "boards.hpp"
#include "interpreter.hpp"
#include "ttt/internal.hpp"
#include "watcher.hpp"

namespace ttt::python {
namespace py = pybind11;
namespace {

using Path = std::string;  // In the file system's own bytes.
using Unwatched = py::call_guard<Call, WithoutGil>;

// Lends its items to NumPy through the buffer protocol, which unlike NumPy's own never changes.
template <class T>
struct Buffer {
  std::vector<T> items;
};

template <class T>
void bind_buffer(py::module_& module, const char* name) {
  py::class_<Buffer<T>>(module, name, py::buffer_protocol()).def_buffer([](Buffer<T>& buffer) {
    return py::buffer_info(buffer.items.data(), std::ssize(buffer.items));
  });
}

std::int8_t sign_of(Mark mark) {
  return static_cast<std::int8_t>((mark == Mark::x ? 1 : 0) - (mark == Mark::o ? 1 : 0));
}

struct KeptEngine : Engine {
  using Engine::Engine;

  bool is_on_cpu = device().empty();
};

std::vector<Result> play(const KeptEngine& engine, const Jobs& jobs,
                         const std::optional<Path>& checkpoint, const py::object& progress) {
  constexpr std::uint64_t few_games = 1000;  // They take less time than a watching thread's start.
  const bool is_brief =
      jobs.size() == 1 && jobs[0].games <= few_games && !checkpoint && engine.is_on_cpu;
  std::vector<Result> results;
  watch_unless(is_brief, progress, [&](Control& control) {
    if (checkpoint) control.checkpoint(*checkpoint);
    results = engine.play_all(jobs, control);
  });
  return results;
}

py::tuple list_games(const KeptEngine& engine, Job job, std::uint64_t first,
                     std::optional<Mark> only, const py::object& progress) {
  Buffer<std::uint64_t> indices;
  Buffer<std::int8_t> winners;
  Buffer<std::int16_t> cells;
  std::size_t width = 0;
  const std::uint64_t sure_games = only ? 0 : job.games;
  const auto take = [&](const Replays& games) {
    width = games.width;
    indices.items.reserve(sure_games);
    winners.items.reserve(sure_games);
    cells.items.reserve(sure_games * width);
    indices.items.insert(indices.items.end(), games.indices.begin(), games.indices.end());
    std::ranges::transform(games.winners, std::back_inserter(winners.items), sign_of);
    cells.items.insert(cells.items.end(), games.cells.begin(), games.cells.end());
  };
  job.games += first;
  watch(progress, [&](const Control& control) {
    engine.replay_each(job, {first, job.games}, only, take, control);
  });
  return py::make_tuple(std::move(indices), std::move(winners), std::move(cells), width);
}

py::tuple boards_written(const Attributes& game, const py::list& positions) {
  const auto position_at = [&](std::size_t i) {
    if (PyErr_CheckSignals() != 0) throw py::error_already_set();
    return std::string(py::str(positions[i]));
  };
  const auto [width, height, marks] = read_positions(game, positions.size(), position_at);
  Buffer<std::int8_t> signs{std::vector<std::int8_t>(marks.size())};
  std::ranges::transform(marks, signs.items.begin(), sign_of);
  return py::make_tuple(std::move(signs), height, width);
}

// All that `evaluate` has been told but its boards and its seed. A search changes only those.
class Evaluator {
 public:
  Evaluator(KeptEngine engine, const Attributes& game, std::uint64_t games, bool each_move,
            std::string forms)
      : engine_(std::move(engine)),
        empty_(empty_game(game)),
        how_{games, 0, each_move},
        forms_(std::move(forms)) {}

  void count_into(const py::handle& array, std::uint64_t seed, const py::handle& result,
                  const py::object& progress) const {
    using Counts = std::array<std::uint64_t, 3>;
    constexpr double few_moves = 1e6;  // They take a few milliseconds at most.
    const ArrayView boards(array, PyBUF_STRIDES);
    const ArrayView sums(result, PyBUF_WRITABLE);
    const std::span counts(static_cast<Counts*>(sums.buf), sums.len / sizeof(Counts));
    const BoardReader read = reader_of(boards, forms_);
    const auto work = [&](const Control& control) {
      std::memset(sums.buf, 0, sums.len);
      evaluate_into(counts, engine_, empty_, read, {how_.games, seed, how_.each_move}, control);
    };
    const double moves = static_cast<double>(counts.size() * boards.shape[1] * boards.shape[2]) *
                         static_cast<double>(how_.games + 1);
    watch_unless(moves <= few_moves && engine_.is_on_cpu, progress, std::ref(work));
  }

 private:
  KeptEngine engine_;
  Game empty_;
  Evaluation how_;
  std::string forms_;
};

void bind_engine(py::module_& module) {
  py::class_<Evaluator>(module, "Evaluator")
      .def(py::init<KeptEngine, const Attributes&, std::uint64_t, bool, std::string>())
      .def("count_into", &Evaluator::count_into);
  py::class_<KeptEngine>(module, "Engine")
      .def(py::init([](int threads, const std::string& simd, const std::string& device) {
        const Call call;
        const WithoutGil released;
        return KeptEngine(Setup{threads, simd, device});
      }))
      .def("play", play)
      .def("games", list_games)
      .def("exact",
           [](const KeptEngine& engine, const Job& job) {
             std::optional<Chances> chances;
             watch(py::none(),
                   [&](const Control& control) { chances = engine.exact(job.game, control); });
             return chances;
           })
      .def("openings", [](const KeptEngine& engine, const Job& job, const py::object& progress) {
        std::vector<RankedOpening> openings;
        watch(progress, [&](const Control& control) {
          openings = engine.ranked_openings(job.game, job.seed, job.games, control);
        });
        return openings;
      });
}

void bind_result(py::module_& module) {
  using Lengths = std::vector<std::uint64_t>;
  using Numbers = std::array<std::uint64_t, 7>;
  using State = std::tuple<Attributes, Numbers, Lengths>;
  const auto state_of = [](const Result& r) {
    return State{r.job.game.attributes(),
                 {r.job.seed, r.job.games, r.range.first, r.range.end, r.x_wins, r.o_wins, r.draws},
                 r.lengths};
  };
  const auto result_in = [](const State& state) {
    const auto [seed, games, first, end, x_wins, o_wins, draws] = std::get<Numbers>(state);
    return Result{{seed, games, Game(std::get<Attributes>(state))},
                  {first, end},
                  x_wins,
                  o_wins,
                  draws,
                  std::get<Lengths>(state)};
  };
  py::class_<Result>(module, "Result")
      .def_readonly("job", &Result::job)
      .def_property_readonly("first_game", [](const Result& result) { return result.range.first; })
      .def_property_readonly(
          "counts",
          [](const Result& r) { return std::tuple(r.range.size(), r.x_wins, r.o_wins, r.draws); })
      .def_readonly("lengths", &Result::lengths)
      .def("mean_length", mean_length_of)
      .def("lead", lead_of)
      .def("report", report)
      .def(
          "__eq__", [](const Result& a, const Result& b) { return a == b; }, py::is_operator())
      .def(py::pickle(state_of, result_in))
      // pybind11 aborts under the way in which protocols 0 and 1 take an object apart.
      .def("__reduce_ex__", [](const py::object& result, int protocol) {
        return py::module_::import("builtins")
            .attr("object")
            .attr("__reduce_ex__")(result, std::max(protocol, 2));
      });
}

void bind_values(py::module_& module) {
  py::enum_<Mark>(module, "Mark").value("draw", Mark::none).value("x", Mark::x).value("o", Mark::o);
  py::class_<Job>(module, "Job")
      .def(py::init([](Attributes columns) { return parse_job(std::move(columns)); }))
      .def_readonly("seed", &Job::seed)
      .def_readonly("games", &Job::games)
      .def("attributes", [](const Job& job) { return job.game.attributes(); });
  py::class_<Interval>(module, "Interval")
      .def_readonly("value", &Interval::value)
      .def_readonly("low", &Interval::low)
      .def_readonly("high", &Interval::high);
  py::class_<Fraction>(module, "Fraction").def("text", &Fraction::text);
  py::class_<Chances>(module, "Chances")
      .def("outcomes",
           [](const Chances& all) { return std::array{all.x_wins(), all.o_wins(), all.draws()}; })
      .def("mean_length", &Chances::mean_length)
      .def("lengths", &Chances::lengths);
  py::class_<Opening>(module, "Opening")
      .def_readonly("cell", &Opening::cell)
      .def_property_readonly("move",
                             [](const Opening& move) { return move_name(move.game, move.cell); })
      .def_readonly("exact", &Opening::exact)
      .def_readonly("played", &Opening::played);
  py::class_<RankedOpening>(module, "RankedOpening")
      .def_readonly("opening", &RankedOpening::opening)
      .def_readonly("row", &RankedOpening::row)
      .def_readonly("column", &RankedOpening::column)
      .def_readonly("wins_at_once", &RankedOpening::wins_at_once)
      .def_readonly("loses_at_once", &RankedOpening::loses_at_once)
      .def_readonly("share", &RankedOpening::share)
      .def_readonly("rank", &RankedOpening::rank);
  bind_buffer<std::uint64_t>(module, "Indices");
  bind_buffer<std::int8_t>(module, "Signs");
  bind_buffer<std::int16_t>(module, "Cells");
}

void bind_files(py::module_& module) {
  module.def("read_jobs", [](const Path& file, const Attributes& for_all) {
    return read_jobs(file, for_all, warn);
  });
  module.def(
      "parse_jobs", [](std::vector<std::string> columns, std::vector<std::vector<std::string>> rows,
                       bool may_ignore_columns, const Attributes& for_all) {
        return parse_jobs({std::move(columns), std::move(rows), may_ignore_columns}, for_all, warn);
      });
  using Part = std::optional<std::pair<std::uint64_t, std::uint64_t>>;
  module.def(
      "read_results",
      [](const Path& file) {
        std::optional<Shard> shard;
        std::vector<Result> results = read_results(file, shard);
        return std::pair(std::move(results), shard ? Part({shard->index, shard->count}) : Part());
      },
      Unwatched());
  module.def(
      "write_results",
      [](const Path& file, const std::vector<Result>& results, Part part) {
        write_results(file, results,
                      part ? std::optional(Shard{part->first, part->second}) : std::nullopt);
      },
      Unwatched());
}

// NOLINTNEXTLINE(performance-unnecessary-value-param): pybind11 wants this signature.
void translate(std::exception_ptr thrown) try {
  if (thrown) std::rethrow_exception(thrown);
} catch (const Error& error) {
  PyErr_SetString(error.kind() == Error::Kind::bad_input ? PyExc_ValueError : PyExc_RuntimeError,
                  error.what());
}

}  // namespace
}  // namespace ttt::python

PYBIND11_MODULE(_core, module) {
  using namespace ttt::python;
  py::register_local_exception_translator(translate);
  module.attr("version") = TTT_PAR_VERSION;
  py::module_::import("atexit").attr("register")(py::cpp_function(end_other_calls));
  module.def("boards_written", boards_written);
  module.def("share_of", ttt::share_of);
  bind_values(module);
  bind_result(module);
  bind_engine(module);
  bind_files(module);
}
