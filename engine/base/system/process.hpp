#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace ttt {

/// What another program left behind.
struct ProcessResult {
  std::string why_not_run;  ///< Nothing if it ran.
  bool has_succeeded = false;
  std::string out;
  std::string err;
};

/// Runs a program from the path on `input`, and waits for it. No shell sees the `words`.
ProcessResult run_process(std::vector<std::string> words, std::string_view input);

}  // namespace ttt
