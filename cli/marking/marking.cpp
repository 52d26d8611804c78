#include "marking/marking.hpp"

#include <algorithm>
#include <map>
#include <optional>
#include <vector>

#include "analysis/fit.hpp"
#include "base/error.hpp"
#include "base/limits.hpp"
#include "base/number.hpp"
#include "base/text.hpp"
#include "ttt/engine.hpp"

namespace ttt::cli {
namespace {

// For the tests of single jobs together, and as much again for the pooled one.
constexpr double risk = 4.5e-7;
constexpr std::size_t lines_per_job = 5;
constexpr Bounds count_bounds{0, 1'000'000'000'000'000'000};

struct Fault {
  std::size_t line;
  std::string cause;
};

struct ReportedJob {
  std::uint64_t seed = 0;
  std::uint64_t games = 0;
  Counts counts{};
};

// Reads a report to the character.
class ReportReader {
 public:
  explicit ReportReader(Input& input) : input_(input) {}

  [[nodiscard]] bool has_more() { return !input_.peek().empty(); }
  [[nodiscard]] bool has_windows_line_ends() const { return windows_.value_or(false); }
  [[nodiscard]] std::size_t line() const { return line_; }

  ReportedJob read_job() {
    ReportedJob job;
    const std::vector<std::string> head = read_line("Seed: N, number of simulations: N");
    job.seed = whole(head[0], {});
    job.games = whole(head[1], count_bounds);
    constexpr PerOutcome<std::string_view> forms{"X player wins: N, N%", "O player wins: N, N%",
                                                 "Draws: N, N%"};
    for (const Outcome outcome : outcomes) {
      const std::vector<std::string> numbers = read_line(forms[outcome]);
      job.counts[outcome] = whole(numbers[0], count_bounds);
      check_percentage(numbers[1], job.counts[outcome], job.games);
    }
    const std::uint64_t sum = total(job.counts);
    if (sum != job.games) throw bad_input("the counts add up to {}, not to {}", sum, job.games);
    read_line("");
    return job;
  }

 private:
  // Returns what stands in place of each N of `form`.
  std::vector<std::string> read_line(std::string_view form) {
    const std::string expected = form.empty() ? "an empty line" : quote(form);
    const std::string line = take_line(expected);
    std::string_view rest = line;
    const auto mismatch = [&] {
      return bad_input("expected {}, but found {}, which differs at column {}", expected,
                       quote(line), line.size() - rest.size() + 1);
    };
    std::vector<std::string> numbers;
    for (const char c : form) {
      const std::size_t size = c == 'N'
                                   ? std::min(rest.find_first_not_of("0123456789."), rest.size())
                                   : static_cast<std::size_t>(rest.starts_with(c));
      if (size == 0) throw mismatch();
      if (c == 'N') numbers.emplace_back(rest.substr(0, size));
      rest.remove_prefix(size);
    }
    if (!rest.empty()) throw mismatch();
    return numbers;
  }

  std::string take_line(std::string_view expected) {
    constexpr std::size_t longest = 200;
    ++line_;
    const std::string_view ahead = input_.peek(longest).substr(0, longest);
    if (ahead.empty()) throw bad_input("expected {}, but the file ends", expected);
    if (ahead.starts_with("\xff\xfe")) throw bad_input("the file is UTF-16; save it as UTF-8");
    std::string line(ahead.substr(0, ahead.find('\n')));
    if (line.size() == longest) return line;
    if (line.size() == ahead.size())
      throw bad_input("the file ends in the middle of {}", quote(line));
    input_.skip(line.size() + 1);
    // On Windows a correct program ends every line so.
    if (!windows_) windows_ = line.ends_with('\r');
    if (!*windows_) return line;
    if (!line.ends_with('\r'))
      throw bad_input("the lines above end in CR LF, and this one does not");
    line.pop_back();
    return line;
  }

  static std::uint64_t whole(const std::string& text, Bounds bounds) {
    const std::uint64_t value = parse_whole(text, "the number", bounds);
    if (text != std::to_string(value)) throw bad_input("{} should be {}", quote(text), value);
    return value;
  }

  static void check_percentage(const std::string& text, std::uint64_t count, std::uint64_t games) {
    const auto wins = static_cast<double>(count);
    const auto all = static_cast<double>(std::max<std::uint64_t>(games, 1));
    const std::string right = fmt::format("{:.3f}", 100.0 * wins / all);
    // Dividing first is as correct, and may round a tie the other way.
    if (text == right || text == fmt::format("{:.3f}", wins / all * 100.0)) return;
    throw bad_input("{} of {} is {}%, not {}%", count, games, right, text);
  }

  Input& input_;
  std::size_t line_ = 0;
  std::optional<bool> windows_;
};

// Jobs with one seed share their games, so only the longest of them is pooled.
Counts pool(const std::vector<ReportedJob>& jobs) {
  std::map<std::uint32_t, ReportedJob> longest;
  for (const ReportedJob& job : jobs) {
    ReportedJob& kept =
        longest[std::max(static_cast<std::uint32_t>(job.seed), 1U)];  // As srand does.
    if (job.games > kept.games) kept = job;
  }
  Counts sum{};
  std::uint64_t games = 0;
  for (const auto& [seed, job] : longest) {
    games += job.games;
    if (games > 10 * count_bounds.most) break;
    for (const Outcome outcome : outcomes) sum[outcome] += job.counts[outcome];
  }
  return sum;
}

std::optional<Fault> implausible_job(const std::vector<ReportedJob>& jobs) {
  static const Chances chances = Engine({.threads = 1}).exact(Game());
  const double risk_per_job = risk / static_cast<double>(jobs.size());
  for (std::size_t i = 0; i < jobs.size(); ++i) {
    if (const auto why = implausibility(jobs[i].counts, chances, risk_per_job)) {
      return Fault{i * lines_per_job + 1, *why};
    }
  }
  if (const auto why = implausibility(pool(jobs), chances, risk)) {
    return Fault{1, "all jobs pooled: " + *why};
  }
  return std::nullopt;
}

}  // namespace

Verdict mark_report(Input& input) {
  ReportReader reader(input);
  std::vector<ReportedJob> jobs;
  std::optional<Fault> fault;
  try {
    while (jobs.empty() || reader.has_more()) {
      jobs.push_back(reader.read_job());
      if (jobs.size() > most_jobs) throw bad_input("the report has more than 10^7 jobs");
    }
    fault = implausible_job(jobs);
  } catch (const Error& error) {
    fault = {reader.line(), error.what()};
  }
  if (fault)
    return {false, fmt::format("{}:{}: FAIL: {}", input.name(), fault->line, fault->cause)};
  return {true, fmt::format("{}: ok: {}{}", input.name(), plural(jobs.size(), "job"),
                            reader.has_windows_line_ends() ? ", with Windows line ends" : "")};
}

}  // namespace ttt::cli
