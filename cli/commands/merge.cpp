#include <utility>

#include "commands/commands.hpp"
#include "destination.hpp"
#include "io/plots/charts.hpp"
#include "io/results/merger.hpp"
#include "io/views/report.hpp"

namespace ttt::cli {

Status run_merge(const Options& options, const Platform& /*platform*/) {
  Destination destination(options, options.files);
  Merger merger;
  for (const std::string& path : options.files) {
    Input input(path);
    merger.add(input.name(), read_result(input));
  }
  const Result result = std::move(merger).whole();

  Report report(result.jobs, std::nullopt, destination.format, options.stats);
  for (const Tally& tally : result.tallies) destination.output.write(report.next(tally));
  destination.output.commit();
  if (destination.picture) destination.picture->draw(result_chart(result));
  return Status::done;
}

}  // namespace ttt::cli
