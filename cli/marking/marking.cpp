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
    for (const auto& [line, count, percent] : job.shares) {
      if (line != 0 && !count) fail(line, "the count is no possible number of games");
      if (!job.games || !count || percent.empty() || is_percentage(percent, *count, *job.games))
        continue;
      fail(line, fmt::format("{} of {} is {}%, not {}%", *count, *job.games,
                             percent_of(*count, *job.games, 3), percent));
    }
    const std::optional<Counts> counts = job.counts();
    if (!job.games) fail(job.line, "no possible number of games is given");
    if (job.games && counts) {
      finding.is_tested = true;
      if (total(*counts) != *job.games) {
        fail(job.shares[drawn].line,
             fmt::format("the counts add up to {}, not to {}", total(*counts), *job.games));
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

bool all_end_alike(std::span<const Sample> samples) {
  const Counts counts = pooled(samples);
  return std::ranges::max(counts) == total(counts);
}

void test_luck(std::span<const Sample> samples, Verdict& marks) {
  Finding& seeding = marks[Aspect::seeding] = test_seeding(samples);
  const std::vector<Sample> apart = independent(samples, !seeding.fault);
  Finding& chances = marks[Aspect::chances] = test_distance(samples, apart);
  if (!chances.fault) {
    for (const Finding& other : {test_nearness(apart), test_small_jobs(apart)}) {
      if (other.fault) chances = other;
    }
  } else if (all_end_alike(samples)) {
    chances.fault->likely_cause =
        "every game ends alike: a faulty test for lines, such as one that counts three empty cells "
        "as a line, or a board that is not cleared between games, or seeding inside the loop";
    if (seeding.fault) seeding.fault->likely_cause.clear();  // Then all seeds give the same counts.
  } else if (games_repeat(samples)) {
    seeding.fail(chances.fault->line, "the same games come over and over");
    chances.fault->likely_cause =
        "seeding inside the loop over the games, or a board that is not cleared between them";
  } else {
    chances.fault->likely_cause = mistake_behind(
        apart.empty() ? std::ranges::max(samples, {}, &Sample::games).counts : pooled(apart));
  }
}

// The tests in which luck has no part.
Verdict test_text(const ReadReport& report, const Jobs& asked) {
  Verdict marks{.jobs = report.jobs.size(), .has_windows_line_ends = report.has_windows_line_ends};
  marks[Aspect::layout] = report.layout;
  for (const ReportedJob& job : report.jobs) {
    if (job.seed) continue;
    marks[Aspect::layout].fail(job.line, "the seed is larger than 2^64 - 1",
                               "the seed is misread, or printed with the wrong format");
  }
  marks[Aspect::jobs] = test_jobs(report, asked);
  marks[Aspect::arithmetic] = test_arithmetic(report.jobs);
  return marks;
}

}  // namespace

bool Verdict::passed() const {
  return std::ranges::none_of(findings, [](const Finding& one) { return one.fault.has_value(); });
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
  Verdict marks = test_text(report, asked);
  if (!report.is_whole) {
    marks.cut_off = {report.lines, "the report goes on far past its jobs, and is read no further",
                     "an endless loop, or output for every game"};
    report.jobs.resize(std::min(report.jobs.size(), asked.size() + 1000));  // More would take long.
  }
  test_luck(samples_of(report.jobs), marks);
  return marks;
}

}  // namespace ttt::cli
