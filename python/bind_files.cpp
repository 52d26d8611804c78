// Tables of jobs, and stored results.

#include "bindings.hpp"
#include "interpreter.hpp"

namespace ttt::python {
namespace {

using Unwatched = py::call_guard<Call, WithoutGil>;
using Part = std::optional<std::pair<std::uint64_t, std::uint64_t>>;  // A shard, or none.

// Without the GIL, since another thread may be the one that fills a pipe. So its notes wait.
Jobs read_job_file(const Path& file, const Attributes& for_all) {
  std::vector<std::string> notes;
  Jobs jobs;
  try {
    const Call call;
    const WithoutGil released;
    jobs = read_jobs(file, for_all, [&](const std::string& note) { notes.push_back(note); });
  } catch (const Error&) {  // A line that was passed over may be the cause.
    std::ranges::for_each(notes, warn);
    throw;
  }
  std::ranges::for_each(notes, warn);
  return jobs;
}

Jobs parse_table(std::vector<std::string> columns, const py::iterable& rows,
                 const Attributes& for_all, bool may_ignore_columns) {
  JobTable table{.columns = std::move(columns), .may_ignore_columns = may_ignore_columns};
  for (const py::handle row : rows) table.rows.push_back(row.cast<std::vector<std::string>>());
  return parse_jobs(table, for_all, warn);
}

std::pair<std::vector<Result>, Part> read_stored(const Path& file) {
  std::optional<Shard> shard;
  std::vector<Result> results = read_results(file, &shard);
  return {std::move(results), shard ? Part({shard->index, shard->count}) : std::nullopt};
}

void write_stored(const Path& file, const std::vector<Result>& results, Part part) {
  const auto shard = part ? std::optional(Shard{part->first, part->second}) : std::nullopt;
  write_results(file, results, shard);
}

}  // namespace

void bind_files(py::module_& module) {
  module.def("read_jobs", read_job_file);
  module.def("parse_jobs", parse_table, py::arg("columns"), py::arg("rows"), py::arg("for_all"),
             py::arg("may_ignore_columns"));
  module.def("read_results", read_stored, Unwatched());
  module.def("write_results", write_stored, Unwatched());
}

}  // namespace ttt::python
