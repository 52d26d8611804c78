#pragma once

#include <optional>
#include <span>
#include <string>

#include "base/system/output.hpp"
#include "options.hpp"
#include "plots/gnuplot.hpp"

namespace ttt::cli {

/// Where a command's answer goes. Make it before the work: it throws if a file cannot be written,
/// or would replace one of `inputs` or another file of the command's.
struct Destination {
  explicit Destination(const Options& options, std::span<const std::string> inputs = {});

  /// Writes the whole answer.
  void show(const View& view);

  Format format;
  Output output;
  std::optional<Picture> picture;
};

}  // namespace ttt::cli
