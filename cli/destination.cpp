#include "destination.hpp"

#include <vector>

#include "base/error.hpp"
#include "base/system/paths.hpp"
#include "base/text.hpp"
#include "signals.hpp"

namespace ttt::cli {
namespace {

// Returns the output's path.
const std::string& check_files_differ(const Options& options, std::span<const std::string> inputs) {
  struct Use {
    std::string_view role;
    std::string path;
  };
  std::vector<Use> uses;
  for (const std::string& input : inputs)
    uses.push_back({"the input", input == "-" ? "/dev/stdin" : input});

  const auto claim = [&](std::string_view option, const std::string& path) {
    for (const Use& use : uses) {
      if (!is_same_file(use.path, path)) continue;
      throw bad_input("{}: {} is also {}, which would be lost; name another file", option,
                      printable(path), use.role);
    }
  };
  if (options.output != "-") claim("--output", options.output);
  uses.push_back({"the output", options.output == "-" ? "/dev/stdout" : options.output});
  if (options.plot) {
    claim("--plot", *options.plot);
    uses.push_back({"the plot", *options.plot});
  }
  if (options.checkpoint) claim("--checkpoint", *options.checkpoint);
  return options.output;
}

}  // namespace

Destination::Destination(const Options& options, std::span<const std::string> inputs)
    : format(options.output_format()),
      output(check_files_differ(options, inputs), stop_if_signalled) {
  if (options.plot) picture.emplace(*options.plot);
}

void Destination::show(const View& view) {
  output.write(view.render(format));
  output.commit();
}

}  // namespace ttt::cli
