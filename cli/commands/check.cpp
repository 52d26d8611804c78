#include <algorithm>

#include "base/error.hpp"
#include "commands/commands.hpp"
#include "destination.hpp"
#include "game/description.hpp"
#include "game/job.hpp"
#include "marking/marking.hpp"
#include "messages.hpp"

namespace ttt::cli {
namespace {

Jobs asked_jobs(const Options& options) {
  if (!options.jobs) return {};
  const Jobs jobs = read_jobs(*options.jobs, {}, tell);
  for (const Job& job : jobs) {
    if (!job.game->is_lab_game)
      throw bad_input("--jobs: check marks only the lab's game, and not {}", describe(job));
  }
  return jobs;
}

Record mark_sheet_row(std::string_view report, std::string_view result, const Verdict& verdict,
                      std::string_view details) {
  Record record;
  record.add("report", report).add("verdict", result);
  for (std::size_t i = 0; const Finding& finding : verdict.findings) {
    const std::string_view its_result = finding.fault ? "fail" : "ok";
    record.add(aspect_names[i++], finding.is_tested ? std::optional(its_result) : std::nullopt);
  }
  const std::string cause = verdict.likely_causes();
  record.add("likely_cause", cause.empty() ? std::nullopt : std::optional(cause));
  return record.add("details", details);
}

// A student's report may hold anything, so only what this command writes is safe to replace.
void refuse_to_replace_report(const FilePath& output) {
  const std::string head = head_to_be_replaced(output);
  const std::string_view first_line = split(head, '\n').front();
  const auto says = [&](std::string_view verdict) {
    return first_line.find(verdict) != std::string_view::npos;
  };
  const bool is_sheet = head.starts_with("report,verdict,") || head.starts_with("{\n  \"reports\"");
  if (head.empty() || is_sheet || says(": ok: ") || says(": FAIL: ")) return;
  throw bad_input(
      "--output: {} is no mark sheet and may be a report, which would be lost; name another file",
      output.name());
}

}  // namespace

Status run_check(const Options& options, const Platform& /*platform*/) {
  const Jobs asked = asked_jobs(options);
  std::vector<std::string> inputs = options.files;
  if (options.jobs) inputs.push_back(*options.jobs);
  Destination destination(options, inputs);
  refuse_to_replace_report(options.output);

  View sheet{.rows_key = "reports"};
  Status worst = Status::done;
  // The other files still get their verdicts.
  const auto pass_over = [&](const std::string& path, const std::string& why) {
    tell(why);
    worst = Status::bad_input;
    sheet.rows.push_back(mark_sheet_row(printable(path), "unreadable", {}, why));
  };
  for (const std::string& path : options.files) {
    try {
      Input input(path);
      const Verdict verdict = mark_report(input, asked);
      if (!verdict.passed()) worst = std::max(worst, Status::failed);
      sheet.text += verdict.text(input.name());
      sheet.rows.push_back(mark_sheet_row(input.name(), verdict.passed() ? "ok" : "fail", verdict,
                                          verdict.details()));
    } catch (const Error& error) {
      pass_over(path, error.what());
    } catch (const std::bad_alloc&) {
      pass_over(path, printable(path) + ": is too large for the memory");
    }
  }
  destination.show(sheet);
  return worst;
}

}  // namespace ttt::cli
