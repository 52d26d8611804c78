// The library's calls for jobs.

#include "ttt/jobs.hpp"
#include "base/error.hpp"
#include "base/text.hpp"
#include "game/job.hpp"
#include "store/jobs/job_file.hpp"

namespace ttt {
namespace {

void check_columns(const Layout& layout, const JobTable& table, const OnNote& on_note) {
  for (std::size_t i = 0; const std::string& name : layout.names()) {
    if (layout.columns()[i++] != Column::unknown) continue;
    if (!table.may_ignore_columns) throw bad_input("jobs: {} is no part of a job", quote(name));
    on_note(fmt::format("the column {} is ignored", quote(name)));
  }
  if (const auto guess = layout.guess()) on_note(*guess);
  if (layout.lacks(Column::seed)) throw bad_input("jobs[0]: the job has no `seed`");
  if (layout.lacks(Column::games)) throw bad_input("jobs[0]: the job has no `games`");
  at_place("jobs", [&] { layout.check(); });
}

Job job_in(const std::vector<std::string>& cells, const Layout& layout, JobMaker& maker) {
  Row row;
  for (const std::string& cell : cells) row.fields.emplace_back(trim(cell));
  if (const auto why = layout.misfit(row)) throw bad_input("{}", *why);
  return maker.job_in(row);
}

}  // namespace

Job parse_job(Attributes columns) {
  const Defaults stated = Defaults::of(std::move(columns));
  if (!stated.seed) throw bad_input("`seed` is missing; give a whole number");
  if (!stated.games) throw bad_input("`games` is missing; give a whole number");
  Job job{*stated.seed, *stated.games, Game(stated.game)};
  check_job(job);
  return job;
}

Jobs parse_jobs(const JobTable& table, const Attributes& for_all, const OnNote& on_note) {
  if (table.rows.empty()) return {};
  const OnNote tell = on_note ? on_note : [](const std::string&) {};
  const Defaults defaults = Defaults::of(for_all);
  const Layout layout(table.columns, ',', defaults.needs());
  JobMaker maker = at_place("jobs", [&] { return JobMaker(layout, defaults); });
  check_columns(layout, table, tell);
  Jobs jobs;
  const auto check_cells = [&] { at_place("jobs", [&] { maker.check_columns(); }); };
  try {
    for (const std::vector<std::string>& cells : table.rows) {
      jobs.push_back(job_in(cells, layout, maker));
    }
  } catch (const Error& error) {
    check_cells();  // A column may be why the row is refused.
    throw bad_input("jobs[{}]: {}", jobs.size(), error.what());
  }
  check_cells();
  return jobs;
}

Jobs read_jobs(const std::filesystem::path& file, const Attributes& for_all,
               const OnNote& on_note) {
  const Defaults defaults = Defaults::of(for_all);
  return read_job_file(Input(file), defaults, on_note);
}

}  // namespace ttt
