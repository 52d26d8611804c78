#pragma once

#include <string>

#include "base/system/output.hpp"

namespace ttt::cli {

/// Commands and data for gnuplot, with none that name a terminal or a file.
struct Chart {
  int width = 0;  ///< In pixels.
  int height = 0;
  std::string script;
};

/// A picture to be drawn by gnuplot. Gnuplot never learns its name: it writes to standard output.
class Picture {
 public:
  /// Throws at once if the kind of file is unknown, gnuplot cannot draw it, or it cannot be
  /// written.
  explicit Picture(const std::string& path);

  void draw(const Chart& chart);

 private:
  std::string kind_;
  Output output_;
};

}  // namespace ttt::cli
