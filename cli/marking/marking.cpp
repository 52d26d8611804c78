#include "marking/marking.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "base/text.hpp"
#include "format/result.hpp"
#include "marking/luck.hpp"
#include "marking/mistakes.hpp"
#include "marking/report_reader.hpp"

namespace ttt::cli {
namespace {

std::string job_text(std::optional<std::uint64_t> seed, std::optional<std::uint64_t> games) {
  return fmt::format("seed {} with {}", seed ? std::to_string(*seed) : "?",
                     games ? plural(*games, "game") : "? games");
}

Finding test_jobs(const ReadReport& report, const Jobs& asked) {
  Finding finding{.is_tested = !asked.empty(), .fault{}};
  if (asked.empty()) return finding;
  const auto answers = [](const ReportedJob& job, const Job& to) {
    return job.seed == to.seed && job.games == to.games;
  };
  const auto [job, due] = std::ranges::mismatch(report.jobs, asked, answers);
  const bool is_due = due != asked.end();
  const std::string due_text = is_due ? fmt::format("job {} of {}, {}", due - asked.begin() + 1,
                                                    asked.size(), job_text(due->seed, due->games))
                                      : "no more jobs";
  if (job != report.jobs.end()) {
    const bool is_repeat = due != asked.begin() && answers(*job, *std::prev(due));
    finding.fail(job->line, fmt::format("expected {}, but found {}{}", due_text,
                                        job_text(job->seed, job->games),
                                        is_repeat ? " again (a loop on feof does that)" : ""));
  } else if (is_due) {
    finding.fail(report.lines + 1, fmt::format("the report ends without {}", due_text));
  }
  return finding;
}

// To the digits that it has. Worked out in float, it may be off by four roundings before that.
bool is_percentage(const std::string& text, std::uint64_t count, std::uint64_t games) {
  constexpr double float_error = 2 * double{std::numeric_limits<float>::epsilon()};
  const std::size_t point = text.find('.');
  const auto places = static_cast<double>(point == std::string::npos ? 0 : text.size() - point - 1);
  const double right =
      100 * static_cast<double>(count) / static_cast<double>(std::max<std::uint64_t>(games, 1));
  return std::abs(std::strtod(text.c_str(), nullptr) - right) <=
         0.5 * std::pow(10, -places) + right * float_error;
}

Finding test_arithmetic(std::span<const ReportedJob> jobs) {
  Finding finding;
  for (const ReportedJob& job : jobs) {
    for (const auto& [line, count, percent] : job.shares) {
      if (line != 0 && !count) finding.fail(line, "the count is no possible number of games");
      if (!job.games || !count || percent.empty() || is_percentage(percent, *count, *job.games))
        continue;
      finding.fail(line, fmt::format("{} of {} is {}%, not {}%", *count, *job.games,
                                     percent_of(*count, *job.games, 3), percent));
    }
    const std::optional<Counts> counts = job.counts();
    if (!job.games) finding.fail(job.line, "no possible number of games is given");
    if (!job.games || !counts) continue;
    finding.is_tested = true;
    if (total(*counts) == *job.games) continue;
    finding.fail(job.shares[drawn].line,
                 fmt::format("the counts add up to {}, not to {}", total(*counts), *job.games));
  }
  return finding;
}

std::vector<Sample> samples_of(std::span<const ReportedJob> jobs) {
  std::vector<Sample> samples;
  for (const ReportedJob& job : jobs) {
    const std::optional<Counts> counts = job.counts();
    if (job.seed && counts && total(*counts) > 0)
      samples.push_back({job.line, *job.seed, *counts, total(*counts) == job.games});
  }
  return samples;
}

bool all_end_alike(std::span<const Sample> samples) {
  const Counts counts = pooled(samples);
  return std::ranges::max(counts) == total(counts);
}

void test_luck(std::span<const Sample> samples, Verdict& marks) {
  Finding& seeding = marks[Aspect::seeding] = test_seeding(samples);
  const std::vector<Sample> apart = independent(samples, !seeding.fault);
  Finding& chances = marks[Aspect::chances] = test_distance(samples, apart);
  if (!chances.fault) {
    if (const Finding nearness = test_nearness(apart); nearness.fault) {
      chances = nearness;
      marks.likely_cause = "the counts are made up from the exact chances";
    }
  } else if (all_end_alike(samples)) {
    marks.likely_cause =
        "every game ends alike: a faulty test for lines, or seeding inside the loop";
  } else if (games_repeat(samples)) {
    seeding.fail(chances.fault->line, "the same games come over and over");
    marks.likely_cause = "seeding inside the loop over the games";
  } else {
    marks.likely_cause = mistake_behind(
        apart.empty() ? std::ranges::max(samples, {}, &Sample::games).counts : pooled(apart));
  }
}

}  // namespace

bool Verdict::passed() const {
  return std::ranges::none_of(findings, [](const Finding& one) { return one.fault.has_value(); });
}

Verdict mark_report(Input& input, const Jobs& asked) {
  ReadReport report = read_report(input);
  for (const ReportedJob& job : report.jobs) {
    if (!job.seed) report.layout.fail(job.line, "the seed is larger than 2^64 - 1");
  }
  Verdict marks;
  marks.jobs = report.jobs.size();
  marks.has_windows_line_ends = report.has_windows_line_ends;
  marks[Aspect::layout] = report.layout;
  marks[Aspect::jobs] = test_jobs(report, asked);
  marks[Aspect::arithmetic] = test_arithmetic(report.jobs);
  test_luck(samples_of(report.jobs), marks);
  return marks;
}

}  // namespace ttt::cli
