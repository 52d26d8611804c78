#pragma once

#include <cstdio>
#include <string>
#include <string_view>

#include "base/text.hpp"

namespace ttt::cli {

/// In one write, so that lines from several processes do not mix. A failure has nowhere to be told.
inline void write_to_stderr(std::string_view text) {
  static_cast<void>(std::fwrite(text.data(), 1, text.size(), stderr));
}

/// Puts an error, a warning or a note on standard error, with our name before each line.
inline void tell(std::string_view message) {
  std::string text;
  for (const std::string_view line : split(message, '\n')) {
    text.append("ttt-par: ").append(line) += '\n';
  }
  write_to_stderr(text);
}

}  // namespace ttt::cli
