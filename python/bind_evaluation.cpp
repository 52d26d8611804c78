// The calls behind `evaluate`.

#include <cstring>

#include "bindings.hpp"
#include "boards.hpp"
#include "interpreter.hpp"
#include "watcher.hpp"

namespace ttt::python {
namespace {

// All that `evaluate` has been told but its boards and its seed. A search changes only those.
class Evaluator {
 public:
  Evaluator(KeptEngine engine, const Attributes& rules, std::uint64_t games, bool each_move,
            std::string forms)
      : engine_(std::move(engine)),
        empty_(empty_game(rules)),
        cells_(start_marks(empty_).size()),
        how_{.games = games, .each_move = each_move},
        forms_(std::move(forms)) {}

  // `seed` is None, a number, or an array of them.
  void count_into(py::handle array, py::handle seed, py::handle result,
                  const py::object& progress) const {
    constexpr double few_moves = 1e6;  // They take a few milliseconds at most.
    const ArrayView boards(array, PyBUF_STRIDES);
    const ArrayView sums(result, PyBUF_WRITABLE);
    const std::span counts = sums.items<std::array<std::uint64_t, 3>>();
    Evaluation how = how_;
    std::optional<ArrayView> seeds;
    if (py::isinstance<py::int_>(seed)) {
      how.seed = seed.cast<std::uint64_t>();
    } else if (!seed.is_none()) {
      how.seeds = seeds.emplace(seed, PyBUF_SIMPLE).items<const std::uint64_t>();
    }

    const BoardReader read = reader_of(boards, forms_);
    const auto work = [&](const Control& control) {
      std::memset(sums.buf, 0, sums.len);
      evaluate_into(counts, engine_, empty_, read, how, control);
    };
    const double moves =
        static_cast<double>(counts.size() * cells_) * static_cast<double>(how.games + 1);
    watch_unless(moves <= few_moves && engine_.is_on_cpu, progress, std::ref(work));
  }

 private:
  KeptEngine engine_;
  Game empty_;
  std::size_t cells_;
  Evaluation how_;
  std::string forms_;
};

py::tuple read_written(const Attributes& rules, const py::list& positions) {
  const auto position_at = [&](std::size_t i) {
    if (PyErr_CheckSignals() != 0) throw py::error_already_set();
    return std::string(py::str(positions[i]));
  };
  const BoardArray boards = read_positions(rules, positions.size(), position_at);
  return py::make_tuple(signs_of(boards.marks), boards.shape);
}

}  // namespace

void bind_evaluation(py::module_& module) {
  py::class_<Evaluator>(module, "Evaluator")
      .def(py::init<KeptEngine, const Attributes&, std::uint64_t, bool, std::string>())
      .def("count_into", &Evaluator::count_into);
  module.def("array_shape", array_shape_of_board);
  module.def("read_positions", read_written);
}

}  // namespace ttt::python
