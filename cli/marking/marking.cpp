#include "marking/marking.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "base/text.hpp"
#include "format/result.hpp"
#include "marking/luck.hpp"
#include "marking/report_reader.hpp"

namespace ttt::cli {
namespace {

std::string job_text(std::optional<std::uint64_t> seed, std::optional<std::uint64_t> games) {
  return fmt::format("seed {} with {}", seed ? std::to_string(*seed) : "?",
                     games ? plural(*games, "game") : "? games");
}

bool answers(const ReportedJob& job, const Job& to) {
  return job.seed == to.seed && job.games == to.games;
}

Finding test_jobs(const ReadReport& report, const Jobs& asked) {
  Finding finding{.is_tested = !asked.empty(), .fault{}};
  if (asked.empty()) return finding;
  const auto [job, due] = std::ranges::mismatch(report.jobs, asked, answers);
  const bool is_due = due != asked.end();
  const std::string due_text = is_due ? fmt::format("job {} of {}, {}", due - asked.begin() + 1,
                                                    asked.size(), job_text(due->seed, due->games))
                                      : "no more jobs";
  if (job == report.jobs.end()) {
    if (!is_due) return finding;
    if (!report.is_whole) return {};
    finding.fail(report.lines + 1, fmt::format("the report ends without {}", due_text),
                 "the program ends early, or reads too few lines of the job file");
    return finding;
  }
  const std::string found =
      fmt::format("expected {}, but found {}", due_text, job_text(job->seed, job->games));
  if (due != asked.begin() && answers(*job, *std::prev(due))) {
    finding.fail(job->line, found + " again (a loop on feof does that)",
                 "a loop on feof, which plays the last job again");
  } else if (is_due && job->seed == due->games && job->games == due->seed) {
    finding.fail(job->line, found, "the seed and the number of games are swapped");
  } else {
    finding.fail(job->line, found, "a line of the job file is skipped or misread");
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

// Of the first job whose arithmetic is wrong. If others came before it, those were right.
std::string_view slip_behind(const ReportedJob& job, bool is_first) {
  if (!job.games) return "the number of games is misread, or printed with the wrong format";
  const std::optional<Counts> counts = job.counts();
  if (counts && total(*counts) == *job.games)
    return "the percentages are worked out in whole numbers, or from the wrong numbers";
  if (!is_first && (!counts || total(*counts) > *job.games))
    return "the counters are not reset between jobs";
  if (!counts) return "a counter does not start at zero, or is printed with the wrong format";
  if (total(*counts) + 1 == *job.games) return "the loop over the games runs once too seldom";
  if (total(*counts) == *job.games + 1) return "the loop over the games runs once too often";
  return total(*counts) < *job.games
             ? "some games are not counted"
             : "a counter does not start at zero, or some games are counted twice";
}

Finding test_arithmetic(const std::deque<ReportedJob>& jobs) {
  Finding finding;
  for (const ReportedJob& job : jobs) {
    const auto fail = [&](std::size_t line, std::string shown) {
      finding.fail(line, std::move(shown), slip_behind(job, &job == &jobs.front()));
    };
    const std::optional<std::uint64_t> games = job.games;
    for (const auto& [line, count, percent] : job.shares) {
      if (line != 0 && !count) fail(line, "the count is no possible number of games");
      if (!games || !count || percent.empty() || is_percentage(percent, *count, *games)) continue;
      fail(line, fmt::format("{} of {} is {}%, not {}%", *count, *games,
                             percent_of(*count, *games, 3), percent));
    }
    const std::optional<Counts> counts = job.counts();
    if (!games) fail(job.line, "no possible number of games is given");
    if (games && counts) {
      finding.is_tested = true;
      if (total(*counts) != *games) {
        fail(job.shares[drawn].line,
             fmt::format("the counts add up to {}, not to {}", total(*counts), *games));
      }
    }
    if (finding.fault) break;
  }
  return finding;
}

std::vector<Sample> samples_of(const std::deque<ReportedJob>& jobs) {
  std::vector<Sample> samples;
  for (const ReportedJob& job : jobs) {
    const std::optional<Counts> counts = job.counts();
    if (job.seed && counts && total(*counts) > 0)
      samples.push_back({job.line, *job.seed, *counts, total(*counts) == job.games});
  }
  return samples;
}

// The tests in which luck has no part.
Verdict test_text(const ReadReport& report, const Jobs& asked) {
  Verdict verdict{.jobs = report.jobs.size(),
                  .has_windows_line_ends = report.has_windows_line_ends};
  verdict[Aspect::layout] = report.layout;
  for (const ReportedJob& job : report.jobs) {
    if (job.seed) continue;
    verdict[Aspect::layout].fail(job.line, "the seed is larger than 2^64 - 1",
                                 "the seed is misread, or printed with the wrong format");
  }
  verdict[Aspect::jobs] = test_jobs(report, asked);
  verdict[Aspect::arithmetic] = test_arithmetic(report.jobs);
  return verdict;
}

}  // namespace

std::vector<Fault> Verdict::faults() const {
  std::vector<Fault> all;
  for (const Finding& finding : findings) {
    if (const auto& fault = finding.fault)
      all.insert(std::ranges::upper_bound(all, fault->line, {}, &Fault::line), *fault);
  }
  if (cut_off) all.push_back(*cut_off);
  return all;
}

std::string Verdict::details(std::size_t skipped) const {
  const std::vector<Fault> all = faults();
  if (all.empty())
    return plural(jobs, "job") + (has_windows_line_ends ? ", with Windows line ends" : "");
  std::vector<std::string> parts;
  for (const Fault& one : std::span(all).subspan(skipped))
    parts.push_back(fmt::format("line {}: {}", one.line, one.shown));
  return join(parts, "; ");
}

std::string Verdict::text(std::string_view report) const {
  const std::vector<Fault> all = faults();
  if (all.empty()) return fmt::format("{}: ok: {}\n", report, details());
  std::string line = fmt::format("{}:{}: FAIL: {}", report, all[0].line, all[0].shown);
  if (all.size() > 1) line += "; " + details(1);
  // A fault of the layout or the jobs speaks for itself.
  if (const std::string cause = likely_causes(Aspect::arithmetic); !cause.empty())
    line += "; likely cause: " + cause;
  return line + '\n';
}

std::string Verdict::likely_causes(Aspect first) const {
  std::vector<std::string_view> causes;
  for (const Finding& finding : std::span(findings).subspan(static_cast<std::size_t>(first))) {
    if (finding.fault) causes.emplace_back(finding.fault->likely_cause);
  }
  if (cut_off) causes.emplace_back(cut_off->likely_cause);
  std::erase(causes, "");
  return join(causes, "; ");
}

Verdict mark_report(Input& input, const Jobs& asked) {
  ReadReport report = read_report(input, asked.size(), [&](const ReadReport& so_far) {
    return !test_text(so_far, asked).passed();
  });
  Verdict verdict = test_text(report, asked);
  if (!report.is_whole) {
    verdict.cut_off = {report.lines, "the report goes on far past its jobs, and is read no further",
                       "an endless loop, or output for every game"};
    report.jobs.resize(std::min(report.jobs.size(), asked.size() + 1000));  // More would take long.
  }
  test_luck(samples_of(report.jobs), verdict);
  return verdict;
}

}  // namespace ttt::cli
