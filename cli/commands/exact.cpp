#include <algorithm>
#include <set>

#include "base/error.hpp"
#include "commands/commands.hpp"
#include "destination.hpp"
#include "messages.hpp"
#include "plots/charts.hpp"
#include "store/jobs/job_file.hpp"
#include "views/views.hpp"

namespace ttt::cli {
namespace {

Chances solve(const Engine& engine, const Game& game) try {
  return engine.exact(game);
} catch (const Error& error) {
  if (error.kind() != Error::Kind::bad_input) throw;
  throw bad_input("{}, with --seed 1 --games 1e8 --stats in place of exact", error.what());
}

void solve_game(const Options& options) {
  const Game game = options.stated_game();
  if (options.explain && !game->is_lab_game()) {
    throw bad_input(
        "--explain: the derivations are for random players on the empty 3x3 board; leave it out "
        "here");
  }
  Destination destination(options);
  const Chances chances = solve(Platform::local_engine(options.setup()), game);
  View view = exact_view(chances);
  if (options.explain) add_derivations(view);
  destination.show(view);
  if (destination.picture) destination.picture->draw(exact_chart(chances));
}

// A study often has boards that are too large. Their rows stay empty, and the others are solved.
void solve_file(const Options& options) {
  if (options.explain) throw bad_input("--explain does not apply to a job file; leave one out");
  const std::string& path = options.files.front();
  const Jobs jobs = read_jobs_with(
      {.game = options.game, .seed = 0, .games = 0, .is_for_playing = false}, path, tell);
  Destination destination(options, options.files);
  const Engine engine = Platform::local_engine(options.setup());

  std::vector<Solved> study;
  std::set<Definition> seen;
  for (const Job& job : jobs) {
    if (!seen.insert(job.game->chances_key()).second) continue;
    study.push_back({job.game, std::nullopt});
    try {
      study.back().chances = engine.exact(job.game);
    } catch (const Error& error) {
      if (error.kind() != Error::Kind::bad_input) throw;
      tell(fmt::format("{}: {}", describe(job.game), error.what()));
    }
  }
  if (std::ranges::none_of(study, [](const Solved& one) { return one.chances.has_value(); }))
    throw bad_input("{}: none of its games is small enough", printable(path));
  destination.show(exact_view(study));
  if (destination.picture) destination.picture->draw(study_chart(study));
}

}  // namespace

Status run_exact(const Options& options, const Platform& /*platform*/) {
  options.files.empty() ? solve_game(options) : solve_file(options);
  return Status::done;
}

}  // namespace ttt::cli
