#include "destination.hpp"

#include <algorithm>
#include <vector>

#include "base/error.hpp"
#include "base/system/paths.hpp"
#include "base/text.hpp"
#include "messages.hpp"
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

// Other programs would take the file for what it is not.
void warn_of_foreign_extension(const std::string& path, Format format) {
  constexpr std::string_view foreign =
      "xlsx xls xlsm xlsb ods numbers tsv tab psv jsonl ndjson xml html htm yaml yml toml parquet "
      "feather arrow npy npz pkl mat rds rdata dta sav h5 hdf5 db sqlite pdf doc docx odt rtf tex "
      "png svg jpg jpeg zip gz bz2 xz zst tar";
  const std::string extension = extension_of(path);
  if (std::ranges::count(split(foreign, ' '), extension) == 0) return;
  tell(fmt::format(
      "warning: {} gets {}, since ttt-par writes no .{} files; for a table, name a .csv file",
      printable(path), format_names.at(static_cast<std::size_t>(format)), extension));
}

}  // namespace

Destination::Destination(const Options& options, std::span<const std::string> inputs)
    : format(options.output_format()), output(check_files_differ(options, inputs), stop_if_told) {
  if (options.plot) picture.emplace(*options.plot);
  warn_of_foreign_extension(options.output, format);
}

void Destination::show(const View& view) {
  output.write(view.render(format));
  output.commit();
}

}  // namespace ttt::cli
