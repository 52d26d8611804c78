#include "io/views/report.hpp"

#include <fmt/format.h>

#include "io/views/statistics.hpp"

namespace ttt {

std::string lab_report(std::uint64_t seed, std::uint64_t games, const Counts& counts) {
  const auto percent = [&](Outcome outcome) {
    return games == 0 ? 0
                      : 100.0 * static_cast<double>(counts[outcome]) / static_cast<double>(games);
  };
  return fmt::format(
      "Seed: {}, number of simulations: {}\n"
      "X player wins: {}, {:.3f}%\n"
      "O player wins: {}, {:.3f}%\n"
      "Draws: {}, {:.3f}%\n"
      "\n",
      seed, games, counts[x_win], percent(x_win), counts[o_win], percent(o_win), counts[drawn],
      percent(drawn));
}

Report::Report(const Jobs& jobs, std::optional<Shard> shard, Format format, bool with_statistics)
    : jobs_(jobs), shard_(shard), format_(format), document_(shard, jobs.size()) {
  if (with_statistics) statistician_.emplace(jobs);
}

std::string Report::next(const Tally& tally) {
  std::optional<Statistics> stats;
  if (statistician_) stats = statistician_->of(job_, tally);
  std::string text;
  switch (format_) {
    case Format::text:
      text = as_text(tally, stats);
      break;
    case Format::json:
      text = as_json(tally, stats);
      break;
    case Format::csv:
      text = as_csv(tally, stats);
      break;
  }
  ++job_;
  return text;
}

std::string Report::as_text(const Tally& tally, const std::optional<Statistics>& stats) const {
  const Board& start = jobs_[job_].start();
  std::string text = lab_report(jobs_[job_].seed, tally.games(), tally.counts(start));
  if (stats) text.insert(text.size() - 1, statistics_text(*stats, tally.lengths(start)));
  if (!start.is_lab_board()) text.insert(0, "Board: " + describe(start) + '\n');
  return text;
}

std::string Report::as_csv(const Tally& tally, const std::optional<Statistics>& stats) const {
  const Job& job = jobs_[job_];
  Record record = Entry{job, {0, tally.games()}, tally.counts(job.start()), {}}.record();
  if (stats) {
    record.add_list("lengths", tally.lengths(job.start())).add_all(statistics_record(*stats));
  }
  return (job_ == 0 ? record.csv_header() : "") + record.csv_row();
}

std::string Report::as_json(const Tally& tally, const std::optional<Statistics>& stats) {
  const Job& job = jobs_[job_];
  return document_.job(Entry::of(job, part_of(job.games, shard_).first, tally),
                       stats ? statistics_record(*stats) : Record());
}

}  // namespace ttt
