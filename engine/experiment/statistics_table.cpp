#include <algorithm>

#include "experiment/quick_chances.hpp"
#include "format/result.hpp"
#include "ttt/internal.hpp"

namespace ttt {

std::string statistics_table(const Engine& engine, const std::vector<Result>& results,
                             const Control& control) {
  const int version = version_for(results, &Result::job);
  const auto is_whole = [](const Result& result) {
    return result.range.size() == result.job.games;
  };
  const bool are_whole = std::ranges::all_of(results, is_whole);
  Jobs jobs;
  for (const Result& result : results) jobs.push_back(result.job);
  const StatisticsCalculator calculator(jobs);

  std::string table = results.empty() ? row_with_statistics({}, version, {}).csv_header() : "";
  for (std::size_t job = 0; job < results.size(); ++job) {
    control->throw_if_cancelled();
    const Result& result = results[job];
    const std::optional<Chances> exact = quick_chances(engine, result.job.game, result.job.games);
    Record row = row_with_statistics(result, version, calculator.of(job, tally_of(result), exact));
    if (!are_whole) row.add("first_game", result.range.first).add("job_games", result.job.games);
    if (job == 0) table = row.csv_header();
    table += row.csv_row();
  }
  return table;
}

}  // namespace ttt
