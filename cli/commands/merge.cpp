#include "store/merge.hpp"
#include "base/error.hpp"
#include "commands/commands.hpp"
#include "destination.hpp"
#include "plots/charts.hpp"
#include "views/report.hpp"

namespace ttt::cli {

Status run_merge(const Options& options, const Platform& /*platform*/) {
  Destination destination(options, options.files, {.has_results = true});
  const auto [results, has_lengths] = read_whole_run({options.files.begin(), options.files.end()});
  if (!has_lengths && (options.stats || destination.format == Format::json)) {
    throw bad_input(
        "{0}: has no lengths of games, which {1} needs, since it was written without --stats; play "
        "it again as a job file, or leave {1} out",
        printable(options.files.front()), options.stats ? "--stats" : "JSON");
  }
  Jobs jobs;
  for (const Result& result : results) jobs.push_back(result.job);

  const Engine engine;
  Report report(engine, jobs, std::nullopt, destination.format, options.stats);
  for (const Result& result : results) destination.file.output().write(report.next(result));
  destination.file.commit();
  if (destination.picture) destination.picture->draw(result_chart(engine, results));
  return Status::done;
}

}  // namespace ttt::cli
