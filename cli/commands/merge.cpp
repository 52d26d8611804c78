#include "commands/commands.hpp"
#include "destination.hpp"
#include "plots/charts.hpp"
#include "views/report.hpp"

namespace ttt::cli {

Status run_merge(const Options& options, const Platform& /*platform*/) {
  Destination destination(options, options.files, {.has_results = true});
  const std::vector<Result> results = merge_results({options.files.begin(), options.files.end()});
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
