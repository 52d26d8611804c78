#pragma once

#include <optional>
#include <span>
#include <string>

#include "options.hpp"
#include "plots/gnuplot.hpp"
#include "store/output_file.hpp"

namespace ttt::cli {

/// Where a command's answer goes. Make it before the work: it throws if a file cannot be written,
/// or would replace one of `inputs`, another file of the command's, or one that must be kept.
struct Destination {
  explicit Destination(const Options& options, std::span<const std::string> inputs = {},
                       const Content& content = {});

  /// Writes the whole answer.
  void show(const View& view);

  Format format;
  OutputFile file;
  std::optional<Picture> picture;
};

}  // namespace ttt::cli
