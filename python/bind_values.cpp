// Jobs, results and chances.

#include <variant>

#include "bindings.hpp"

namespace ttt::python {
namespace {

std::tuple<double, double, double> tuple_of(const Interval& interval) {
  return {interval.value, interval.low, interval.high};
}

template <class T>
void bind_buffer(py::module_& module, const char* name) {
  py::class_<Buffer<T>>(module, name, py::buffer_protocol()).def_buffer([](Buffer<T>& buffer) {
    return py::buffer_info(buffer.items.data(), std::ssize(buffer.items));
  });
}

void bind_jobs(py::module_& module) {
  const auto variant_of = [](const Job& job) {
    std::map<std::string, AttributeValue> values;
    for (const auto& [name, text] : job.game.attributes()) values[name] = value_of(job.game, name);
    return values;
  };
  py::class_<Job>(module, "Job")
      .def(py::init([](Attributes columns) { return parse_job(std::move(columns)); }))
      .def_readonly("seed", &Job::seed)
      .def_readonly("games", &Job::games)
      .def("variant", variant_of)
      .def("array_shape", [](const Job& job) { return array_shape(job.game); })
      .def("start", [](const Job& job) { return signs_of(start_marks(job.game)); })
      .def("movers", [](const Job& job) { return signs_of(movers(job.game)); });
  py::class_<Jobs>(module, "Jobs").def(py::init([](const Job& only) { return Jobs{only}; }));
}

AttributeValue field_of(const Result& result, std::string_view name) {
  if (name == "seed") return result.job.seed;
  if (name == "games") return result.range.size();
  if (name == "x_wins") return result.x_wins;
  if (name == "o_wins") return result.o_wins;
  if (name == "draws") return result.draws;
  if (name == "first_game") return result.range.first;
  if (name == "job_games") return result.job.games;
  return value_of(result.job.game, name);
}

// Users' pickles hold this, so it may not change.
using Lengths = std::vector<std::uint64_t>;
using Numbers = std::array<std::uint64_t, 7>;
using Pickled = std::tuple<Attributes, Numbers, Lengths>;

Pickled pickled(const Result& result) {
  const auto& [job, range, x_wins, o_wins, draws, lengths] = result;
  const Numbers numbers{job.seed, job.games, range.first, range.end, x_wins, o_wins, draws};
  return {job.game.attributes(), numbers, lengths};
}

Result unpickled(const Pickled& state) {
  const auto& [attributes, numbers, lengths] = state;
  const auto [seed, games, first, end, x_wins, o_wins, draws] = numbers;
  return {{seed, games, Game(attributes)}, {first, end}, x_wins, o_wins, draws, lengths};
}

void bind_result(py::module_& module) {
  // pybind11 aborts under the way in which protocols 0 and 1 take an object apart.
  const auto reduce = [](const py::object& result, int protocol) {
    const py::object base = py::module_::import("builtins").attr("object");
    return base.attr("__reduce_ex__")(result, std::max(protocol, 2));
  };
  const auto are_equal = [](const Result& a, const Result& b) { return a == b; };
  py::class_<Result>(module, "Result")
      .def("field", field_of)
      .def_readonly("lengths", &Result::lengths)
      .def("mean_length", [](const Result& result) { return tuple_of(mean_length_of(result)); })
      .def("lead", [](const Result& result) { return tuple_of(lead_of(result)); })
      .def("report", report)
      .def("__eq__", are_equal, py::is_operator())
      .def(py::pickle(&pickled, &unpickled))
      .def("__reduce_ex__", reduce);
  module.def("share_of", [](std::uint64_t count, std::uint64_t games) {
    return tuple_of(share_of(count, games));
  });
}

std::vector<std::string> texts_of(const std::vector<Fraction>& fractions) {
  std::vector<std::string> texts(fractions.size());
  std::ranges::transform(fractions, texts.begin(), &Fraction::text);
  return texts;
}

void bind_chances(py::module_& module) {
  const auto outcomes_of = [](const Chances& chances) {
    return texts_of({chances.x_wins(), chances.o_wins(), chances.draws()});
  };
  py::class_<Chances>(module, "Chances")
      .def("outcomes", outcomes_of)
      .def("mean_length", [](const Chances& chances) { return chances.mean_length().text(); })
      .def("lengths", [](const Chances& chances) { return texts_of(chances.lengths()); });
}

void bind_opening(py::module_& module) {
  const auto name_of = [](const RankedOpening& move) {
    return move_name(move.opening.game, move.opening.cell);
  };
  const auto endings_of = [](const RankedOpening& move) {
    return move.opening.exact ? py::cast(move.opening.exact) : py::cast(move.opening.played);
  };
  py::class_<RankedOpening>(module, "RankedOpening")
      .def_property_readonly("cell", [](const RankedOpening& move) { return move.opening.cell; })
      .def_property_readonly("name", name_of)
      .def_property_readonly("endings", endings_of)
      .def_readonly("row", &RankedOpening::row)
      .def_readonly("column", &RankedOpening::column)
      .def_readonly("wins_at_once", &RankedOpening::wins_at_once)
      .def_readonly("loses_at_once", &RankedOpening::loses_at_once)
      .def_property_readonly("share",
                             [](const RankedOpening& move) { return tuple_of(move.share); })
      .def_readonly("rank", &RankedOpening::rank);
}

}  // namespace

void bind_values(py::module_& module) {
  py::enum_<Mark>(module, "Mark").value("draw", Mark::none).value("x", Mark::x).value("o", Mark::o);
  bind_buffer<std::uint64_t>(module, "Indices");
  bind_buffer<std::int8_t>(module, "Signs");
  bind_buffer<std::int16_t>(module, "Cells");
  bind_jobs(module);
  bind_result(module);
  bind_chances(module);
  bind_opening(module);
}

}  // namespace ttt::python
