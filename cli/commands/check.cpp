#include <algorithm>

#include "base/error.hpp"
#include "commands/commands.hpp"
#include "destination.hpp"
#include "game/job.hpp"
#include "messages.hpp"
#include "views/views.hpp"

namespace ttt::cli {
namespace {

Jobs asked_jobs(const Options& options) {
  if (!options.jobs) return {};
  const Jobs jobs = read_jobs(*options.jobs, {}, tell);
  for (const Job& job : jobs) {
    if (!job.game->is_lab_game())
      throw bad_input("--jobs: check marks only the lab's game, and not {}", describe(job));
  }
  return jobs;
}

}  // namespace

Status run_check(const Options& options, const Platform& /*platform*/) {
  const Jobs asked = asked_jobs(options);
  std::vector<std::string> inputs = options.files;
  if (options.jobs) inputs.push_back(*options.jobs);
  Destination destination(options, inputs);

  View sheet{.rows_key = "reports"};
  Status worst = Status::done;
  // The other files still get their verdicts.
  const auto pass_over = [&](const std::string& path, const std::string& why) {
    tell(why);
    worst = Status::bad_input;
    sheet.rows.push_back(unreadable_row(printable(path), why));
  };
  for (const std::string& path : options.files) {
    try {
      Input input(path);
      const Verdict marks = mark_report(input, asked);
      if (!marks.passed()) worst = std::max(worst, Status::failed);
      sheet.text += verdict_text(input.name(), marks);
      sheet.rows.push_back(marks_row(input.name(), marks));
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
