#include <algorithm>

#include "base/text.hpp"
#include "views/views.hpp"

namespace ttt::cli {
namespace {

// In the order of their lines.
std::vector<Fault> faults_of(const Verdict& marks) {
  std::vector<Fault> faults;
  for (const Finding& finding : marks.findings) {
    if (const auto& fault = finding.fault)
      faults.insert(std::ranges::upper_bound(faults, fault->line, {}, &Fault::line), *fault);
  }
  if (marks.cut_off) faults.push_back(*marks.cut_off);
  return faults;
}

std::string details(std::span<const Fault> faults) {
  std::vector<std::string> parts;
  for (const Fault& one : faults) parts.push_back(fmt::format("line {}: {}", one.line, one.shown));
  return join(parts, "; ");
}

std::string praise(const Verdict& marks) {
  return plural(marks.jobs, "job") +
         (marks.has_windows_line_ends ? ", with Windows line ends" : "");
}

Record row(std::string_view report, std::string_view verdict, const Verdict& marks,
           std::string_view details) {
  Record record;
  record.add("report", report).add("verdict", verdict);
  for (std::size_t i = 0; const Finding& finding : marks.findings) {
    const std::string_view result = finding.fault ? "fail" : "ok";
    record.add(aspect_names[i++], finding.is_tested ? std::optional(result) : std::nullopt);
  }
  const std::string cause = marks.likely_causes();
  record.add("likely_cause", cause.empty() ? std::nullopt : std::optional(cause));
  return record.add("details", details);
}

}  // namespace

std::string verdict_text(std::string_view report, const Verdict& marks) {
  const std::vector<Fault> faults = faults_of(marks);
  if (faults.empty()) return fmt::format("{}: ok: {}\n", report, praise(marks));
  std::string text = fmt::format("{}:{}: FAIL: {}", report, faults[0].line, faults[0].shown);
  if (faults.size() > 1) text += "; " + details(std::span(faults).subspan(1));
  // A fault of the layout or the jobs speaks for itself.
  if (const std::string cause = marks.likely_causes(Aspect::arithmetic); !cause.empty())
    text += "; likely cause: " + cause;
  return text + '\n';
}

Record marks_row(std::string_view report, const Verdict& marks) {
  return marks.passed() ? row(report, "ok", marks, praise(marks))
                        : row(report, "fail", marks, details(faults_of(marks)));
}

Record unreadable_row(std::string_view report, std::string_view why) {
  return row(report, "unreadable", {}, why);
}

}  // namespace ttt::cli
