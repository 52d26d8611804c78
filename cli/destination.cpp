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
  std::vector<std::pair<std::string, std::string_view>> uses;  // Each a path, and its role.
  for (const std::string& input : inputs)
    uses.emplace_back(input == "-" ? "/dev/stdin" : input, "the input");

  const auto claim = [&](std::string_view option, const std::string& path) {
    for (const auto& [used, role] : uses) {
      if (!is_same_file(used, path)) continue;
      throw bad_input("{}: {} is also {}, which would be lost; name another file", option,
                      printable(path), role);
    }
  };
  if (options.output != "-") claim("--output", options.output);
  uses.emplace_back(options.output == "-" ? "/dev/stdout" : options.output, "the output");
  if (options.plot) {
    claim("--plot", *options.plot);
    uses.emplace_back(*options.plot, "the plot");
  }
  if (options.checkpoint) claim("--checkpoint", *options.checkpoint);
  return options.output;
}

}  // namespace

Destination::Destination(const Options& options, std::span<const std::string> inputs,
                         const Content& content)
    : format(options.output_format()),
      file(check_files_differ(options, inputs), content, stop_if_told) {
  if (options.plot) picture.emplace(*options.plot);
}

void Destination::show(const View& view) {
  file.output().write(view.render(format));
  file.commit();
}

}  // namespace ttt::cli
