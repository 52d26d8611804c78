#pragma once

#include <string>
#include <string_view>

namespace ttt {

/// What a program has done.
struct Transcript {
  /// As the shell has it.
  static constexpr int not_found = 127;

  int status = 0;
  std::string output;
  std::string errors;
};

/// Runs a line of the shell to its end. Users' text belongs in `input`, and never in the line.
Transcript run_shell(std::string_view line, std::string_view input = "");

}  // namespace ttt
