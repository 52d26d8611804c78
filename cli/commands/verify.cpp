#include "base/system/output.hpp"
#include "commands/commands.hpp"
#include "experiment/experiment.hpp"

namespace ttt::cli {

Status run_verify(const Options& options, const Platform& platform) {
  Input input(options.files.front());
  Output output("-");
  const auto [faults, scope] = verify(platform.make_engine(options.setup()), input,
                                      ProgressBar(options.progress, platform.is_cluster).control());
  for (const std::string& fault : faults)
    output.write(fmt::format("{}: FAIL: {}\n", input.name(), fault));
  if (faults.empty())
    output.write(fmt::format("{}: ok: every count matches ({})\n", input.name(), scope));
  output.commit();
  return faults.empty() ? Status::done : Status::failed;
}

}  // namespace ttt::cli
