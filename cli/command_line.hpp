#pragma once

#include <optional>
#include <string>

#include "commands/commands.hpp"
#include "options.hpp"

namespace ttt::cli {

struct CommandLine {
  const Command* command = nullptr;
  Options options;
  std::optional<std::string> reply;  ///< The help or the version, to print in place of running.
};

/// Throws at an option that is unknown, repeated, has a bad value, or is not for the command.
CommandLine parse_command_line(int argc, const char* const* argv);

}  // namespace ttt::cli
