#include <algorithm>

#include "base/error.hpp"
#include "commands/commands.hpp"
#include "destination.hpp"
#include "marking/marking.hpp"
#include "messages.hpp"

namespace ttt::cli {

Status run_check(const Options& options, const Platform& /*platform*/) {
  Destination destination(options, options.files);
  if (destination.format != Format::text)
    tell("warning: check writes text, whatever the file is called");
  Status worst = Status::done;
  for (const std::string& path : options.files) {
    std::optional<Input> input;
    try {
      input.emplace(path);
    } catch (const Error& error) {  // The other files still get their verdicts.
      tell(error.what());
      worst = Status::bad_input;
      continue;
    }
    const Verdict verdict = mark_report(*input);
    if (!verdict.passed) worst = std::max(worst, Status::failed);
    destination.output.write(verdict.text + '\n');
    destination.output.flush();
  }
  destination.output.commit();
  return worst;
}

}  // namespace ttt::cli
