#pragma once

#include <string>

#include "base/system/input.hpp"

namespace ttt::cli {

struct Verdict {
  bool passed = false;
  std::string text;  ///< One line: the file, the line at fault if any, and the cause.
};

/// Could a correct lab program have printed this? One that is correct fails less than once in a
/// million reports.
Verdict mark_report(Input& input);

}  // namespace ttt::cli
