#include "views/report.hpp"

#include "experiment/quick_chances.hpp"

#include <utility>

namespace ttt::cli {
namespace {

// Rounded as the report above it is, as far as a double has the digits.
std::string share_text(const Estimate& estimate, const Result& result, Outcome outcome) {
  constexpr int most_places = 14;
  if (estimate.value.places > most_places) return estimate.value.percent();
  return percent_of(counts_of(result)[outcome], result.range.size(), estimate.value.places - 2) +
         '%';
}

std::string outcome_table(const Statistics& stats, const Result& result) {
  TextTable table{{"", "", "", "", ""}};
  for (const Outcome o : outcomes) {
    const auto& [estimate, exact, z] = stats.outcome[o];
    table.emplace_back(table.front().size()).front() = outcome_names[o];
    const auto put = [&](std::size_t column, std::string_view heading, std::string text) {
      table.front()[column] = heading;
      table.back()[column] = std::move(text);
    };
    if (estimate) put(1, "estimate", share_text(*estimate, result, o));
    if (estimate) put(2, "95% interval", interval_text(*estimate));
    if (exact) put(3, "exact", exact->rounded(estimate ? estimate->value.places : 5).percent());
    if (z) put(4, "z", z_number(*z).digits);
  }
  return stats.outcome[x_win].estimate || stats.outcome[x_win].exact ? align(table, "  ") : "";
}

// The first move by which so many hundredths of the games had ended.
std::size_t percentile(const Result& result, int percent) {
  __uint128_t ended = 0;
  std::size_t move = 0;
  for (; move + 1 < result.lengths.size(); ++move) {
    ended += result.lengths[move];
    if (ended > 0 && 100 * ended >= __uint128_t{result.range.size()} * percent) break;
  }
  return move;
}

std::string length_summary(const Result& result) {
  return fmt::format(
      "  Games ended at moves {} to {}: 5% by move {}, 25% by {}, 50% by {}, 75% by {}, 95% by {}\n"
      "  JSON and CSV have the count for each move.\n",
      percentile(result, 0), percentile(result, 100), percentile(result, 5), percentile(result, 25),
      percentile(result, 50), percentile(result, 75), percentile(result, 95));
}

std::string length_lines(const Result& result) {
  constexpr std::size_t width = 98;
  constexpr std::ptrdiff_t most_listed = 20;
  const std::vector<std::uint64_t>& lengths = result.lengths;
  if (std::ssize(lengths) - std::ranges::count(lengths, 0U) > most_listed)
    return length_summary(result);
  std::string text;
  std::string line = "  Games that ended at move";
  for (std::size_t move = 0; move < lengths.size(); ++move) {
    if (lengths[move] == 0) continue;
    const std::string item =
        fmt::format(" {}: {}{}", move, lengths[move], move + 1 < lengths.size() ? "," : "");
    if (line.size() + item.size() > width) text += std::exchange(line, "   ") + '\n';
    line += item;
  }
  return lengths.empty() ? "" : text + line + '\n';
}

std::string statistics_text(const Statistics& stats, const Result& result) {
  std::string text = outcome_table(stats, result);
  if (const auto& lead = stats.lead) {
    text += fmt::format("  X's lead over O: {}, 95% interval {}\n", lead->value.percent(),
                        interval_text(*lead));
  }
  text += length_lines(result);
  if (const auto& mean = stats.mean_length) {
    text += fmt::format("  Mean length: {} moves", mean->value.text());
    if (const auto& exact = stats.exact_mean_length) {
      text += fmt::format(" (exact: {})", exact->rounded(std::max(mean->value.places, 2)).text());
    }
    text += fmt::format(", 95% interval {} to {}\n", mean->low.text(), mean->high.text());
  }
  if (const auto& test = stats.length_test) {
    text += fmt::format("  Chi-square of the lengths: {} with {} of freedom, p = {}\n",
                        statistic_of(*test).digits, plural(test->degrees_of_freedom, "degree"),
                        p_value_of(*test).digits);
  } else {
    text += fmt::format("  No chi-square test: {}.\n", stats.why_no_test);
  }
  if (const auto& twin = stats.shares_games_with) {
    text += fmt::format(
        "  Job {} has the same seed: they share their games, and are not replicates.\n", *twin);
  }
  return text;
}

}  // namespace

Report::Report(Engine engine, const Jobs& jobs, std::optional<Shard> shard, Format format,
               bool with_statistics)
    : engine_(std::move(engine)),
      format_(format),
      version_(version_for(jobs)),
      document_(shard, jobs.size(), version_) {
  if (with_statistics) calculator_.emplace(jobs);
}

std::string Report::next(const Result& result) {
  const std::size_t job = jobs_done_++;
  if (format_ == Format::text && !calculator_) return report(result);
  std::optional<Statistics> stats;
  if (calculator_) {
    stats = calculator_->of(job, tally_of(result),
                            quick_chances(engine_, result.job.game, result.job.games));
  }
  if (format_ == Format::json)
    return document_.job(result, stats ? statistics_record(*stats) : Record());
  if (format_ == Format::text && stats) {
    std::string text = report(result);
    return text.insert(text.size() - 1, statistics_text(*stats, result));
  }
  const Record record =
      stats ? row_with_statistics(result, version_, *stats) : result_record(result, version_);
  return (job == 0 ? record.csv_header() : "") + record.csv_row();
}

}  // namespace ttt::cli
