// The library's calls for jobs.

#include "ttt/jobs.hpp"

#include "base/error.hpp"
#include "base/number.hpp"
#include "game/job.hpp"
#include "store/document.hpp"
#include "store/jobs/job_file.hpp"

namespace ttt {

Job parse_job(Attributes columns) {
  const auto take = [&](const std::string& name) {
    const auto column = columns.extract(name);
    if (column.empty() || column.mapped().empty()) throw bad_input("the job has no `{}`", name);
    return column.mapped();
  };
  const std::uint64_t seed = parse_seed(take("seed"));
  const std::string games = take("games");
  const Game game(columns);
  Job job{seed, parse_whole(games, "the number of games", {0, game->most_games}), game};
  check_job(job);
  return job;
}

Jobs read_jobs(const std::filesystem::path& file, const Attributes& for_all,
               const std::function<void(const std::string&)>& on_note) {
  return read_jobs_with({for_all}, file, on_note);
}

Jobs read_jobs_with(const Defaults& defaults, const std::string& path,
                    const std::function<void(const std::string&)>& on_note) {
  Input input(path);
  if (is_document(input)) {
    throw bad_input(
        "{}: is JSON, not a job file; ttt-par merge prints a result, and verify checks it",
        input.name());
  }
  JobFile read = read_job_file(input, defaults);
  for (const std::string& note : read.notes) {
    if (on_note) on_note(note);
  }
  return std::move(read.jobs);
}

}  // namespace ttt
